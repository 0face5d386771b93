"""Notices changes to a site, whichever process made them, by looking at the database."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable
from typing import Any

from channels.db import database_sync_to_async
from django.db import DatabaseError
from django.dispatch import receiver

from building.models import Kiosk
from building.revisions import current_revisions, site_changed
from kiosk import engine

POLL_SECONDS = 0.5

Listener = Callable[[], Awaitable[None]]

logger = logging.getLogger(__name__)
_watchers: dict[int, "SiteWatcher"] = {}
_local_changes = Counter[int]()


async def subscribe(site_id: int, listener: Listener) -> None:
    """Have `listener` called after every change that is made once this has returned."""
    if site_id not in _watchers:
        state = await _state_of(site_id)
        if site_id not in _watchers:  # Another page may have connected meanwhile.
            _watchers[site_id] = SiteWatcher(site_id, state)
    _watchers[site_id].listeners.add(listener)


def unsubscribe(site_id: int, listener: Listener) -> None:
    if watcher := _watchers.get(site_id):
        watcher.listeners.discard(listener)
        if not watcher.listeners:
            _watchers.pop(site_id).task.cancel()


class SiteWatcher:
    """One for each site with an open page, so the cost does not grow with the kiosks."""

    def __init__(self, site_id: int, state: Hashable) -> None:
        self.listeners: set[Listener] = set()
        self.task = asyncio.create_task(self._watch(site_id, state))

    async def _watch(self, site_id: int, known: Hashable) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                state = await _state_of(site_id)
            except DatabaseError as error:
                logger.warning("Could not look for changes: %s", error)
                continue
            if state != known:
                known = state
                calls = [listener() for listener in self.listeners]
                await asyncio.gather(*calls, _prepare(site_id), return_exceptions=True)


async def _state_of(site_id: int) -> Hashable:
    def read() -> Hashable:
        # Moving a kiosk changes its screen but raises no revision.
        kiosks = tuple(Kiosk.objects.filter(site_id=site_id).values_list())
        return current_revisions(site_id), kiosks, _local_changes[site_id]

    state: Hashable = await database_sync_to_async(read)()
    return state


async def _prepare(site_id: int) -> None:
    try:
        await database_sync_to_async(engine.prepare, thread_sensitive=False)(site_id)
    except Exception:  # Only a head start is lost: the next request rebuilds for itself.
        logger.exception("Could not prepare site %s after a change", site_id)


@receiver(site_changed)
def _count_local_change(site_id: int, **_details: Any) -> None:
    _local_changes[site_id] += 1
