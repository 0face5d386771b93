"""What a request may reach, judged only by how it arrived. Pages and sockets both ask here."""

import ipaddress
from collections.abc import Container

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from kiosk.environment import host_of

PROXY_HEADERS = (
    "forwarded",
    "via",
    "x-forwarded-for",
    "x-forwarded-host",
    "x-forwarded-proto",
    "x-real-ip",
)


def objection(host: str, peer: str | None, headers: Container[str]) -> str | None:
    """Why the request gets nothing at all. `peer` is the address at the other end."""
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return f"the host {host[:100]!r} is not in FOYER_HOSTS."
    if settings.NETWORK_HOSTS:
        return None
    if any(name in headers for name in PROXY_HEADERS):
        return "it came through a proxy, and FOYER_HOSTS is not set."
    if peer and not is_loopback(peer):
        return "it came from another machine, and FOYER_HOSTS is not set."
    return None


def public_name() -> str | None:
    """The name in FOYER_PUBLIC_URL. Its port proves nothing, as a client can claim any."""
    return host_of(settings.PUBLIC_URL) if settings.PUBLIC_URL else None


def is_public(host: str) -> bool:
    return split_domain_port(host)[0] == public_name()


def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name.strip("[]")).is_loopback
    except ValueError:
        return name == "localhost"
