"""What django-axes needs to know in order to slow down the guessing of passwords."""

import ipaddress
from typing import Any

from axes.backends import AxesStandaloneBackend
from django.conf import settings
from django.http import HttpRequest

from kiosk.environment import Https


class ThrottlingBackend(AxesStandaloneBackend):
    def authenticate(self, request: HttpRequest | None, *args: Any, **credentials: Any) -> None:
        """A call from code has no request and nobody to throttle. axes would raise an error."""
        if request is not None:
            super().authenticate(request, *args, **credentials)


def client_address(request: HttpRequest) -> str | None:
    """Of X-Forwarded-For, only the last entry is our proxy's word. A client can write the rest."""
    peer: str | None = request.META.get("REMOTE_ADDR")
    if settings.HTTPS is not Https.PROXY:
        return peer
    last = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    try:
        return str(ipaddress.ip_address(last))
    except ValueError:
        return peer
