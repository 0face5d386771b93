"""With Redis, tells every server process to look at the database now rather than soon.

A hint carries nothing, and one that is lost only delays a change until the next look.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

PATIENCE_SECONDS = 1
RETRY_SECONDS = 10

logger = logging.getLogger(__name__)


def send_hint(site_id: int, **_details: Any) -> None:
    try:
        async_to_sync(_send)(site_id)
    except Exception as error:  # The change is saved, and must not look as if it had failed.
        logger.warning("Redis was not told of a change: %r", error)


async def follow_hints(site_id: int, on_hint: Callable[[], None]) -> None:
    """Runs until it is cancelled."""
    while True:
        try:
            await _follow(site_id, on_hint)
        except Exception as error:
            logger.warning("Redis cannot be followed: %r", error)
        await asyncio.sleep(RETRY_SECONDS)


async def _send(site_id: int) -> None:
    layer: Any = get_channel_layer()
    await asyncio.wait_for(layer.group_send(_group(site_id), {"type": "look"}), PATIENCE_SECONDS)


async def _follow(site_id: int, on_hint: Callable[[], None]) -> None:
    layer: Any = get_channel_layer()
    channel = await layer.new_channel()
    try:
        await layer.group_add(_group(site_id), channel)
        while True:
            await layer.receive(channel)
            on_hint()
    finally:
        with suppress(Exception):  # An error here would take the place of a cancellation.
            await layer.group_discard(_group(site_id), channel)


def _group(site_id: int) -> str:
    return f"site.{site_id}"
