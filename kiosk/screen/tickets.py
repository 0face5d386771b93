"""A route to take away, as a signed token. It names the two ends, and nothing of the visitor."""

import ipaddress
from dataclasses import astuple, dataclass
from datetime import datetime, timedelta
from typing import Self
from urllib.parse import urlsplit

from django.conf import settings
from django.core.signing import SignatureExpired, Signer
from django.urls import reverse

LIFETIME = timedelta(hours=4)
SALT = "kiosk.screen.route"


@dataclass(frozen=True, slots=True)
class Ticket:
    kiosk_id: int
    place_id: int
    origin_id: int | None
    """The place where the route starts, if not at the kiosk."""
    step_free: bool

    def token(self, now: datetime) -> str:
        expires = int((now + LIFETIME).timestamp())
        return Signer(salt=SALT, sep=".").sign_object([expires, *astuple(self)])

    @classmethod
    def read(cls, token: str, now: datetime) -> Self:
        """Raises BadSignature, also once it has expired."""
        expires, *fields = Signer(salt=SALT, sep=".").unsign_object(token)
        if now.timestamp() >= expires:
            raise SignatureExpired
        return cls(*fields)


def phone_link(token: str) -> str | None:
    """None unless the server has an address that a phone can reach."""
    host = urlsplit(settings.PUBLIC_URL or "").hostname
    if not host or _means_this_device(host):
        return None
    return f"{settings.PUBLIC_URL}".rstrip("/") + reverse("route", args=[token])


def _means_this_device(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
