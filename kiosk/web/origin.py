"""Keeps other web sites from opening the kiosk's sockets in a visitor's browser."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host

Application = Callable[..., Awaitable[None]]

logger = logging.getLogger(__name__)
refuse: Application = WebsocketDenier.as_asgi()


def own_origin_only(application: Application) -> Application:
    """Channels has such a guard too, but it ignores the port."""

    async def guarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
        reason = _objection(headers.get(b"origin", ""), headers.get(b"host", ""))
        if reason:
            logger.warning("Refused a socket: %s", reason)
        await (refuse if reason else application)(scope, receive, send)

    return guarded


def _objection(origin: str, host: str) -> str | None:
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return f"the host {host!r} is not in FOYER_HOSTS."
    own = (f"http://{host.removesuffix(':80')}", f"https://{host.removesuffix(':443')}")
    if origin not in own:
        return f"its Origin {origin!r} is not this server, {host!r}."
    return None
