"""Keeps feeds from reaching this machine and the networks behind the firewall."""

import socket
from collections.abc import Collection
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

import psutil

from building.timetable.errors import CalendarError

NAT64 = IPv6Network("64:ff9b::/96")


def permitted_addresses(host: str, allowed_hosts: Collection[str]) -> list[str]:
    """Connect to these and never to the name, which could resolve differently a second time."""
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise CalendarError(f"No server named {host} was found.") from None
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    is_allowed = host in {name.strip("[]") for name in allowed_hosts}
    if not is_allowed and not all(map(is_public, addresses)):
        raise CalendarError(
            f"{host} is on this computer or a private network. If it is your own calendar"
            " server, ask whoever runs Foyer to add it to FOYER_FEED_HOSTS."
        )
    return addresses


def is_public(text: str) -> bool:
    address = _unwrapped(ip_address(text))
    is_site_local = isinstance(address, IPv6Address) and address.is_site_local
    is_special = address.is_multicast or address.is_reserved or is_site_local
    return address.is_global and not is_special and str(address) not in _own_addresses()


def _unwrapped(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """The IPv4 address that an IPv6 one stands for, if any."""
    if isinstance(address, IPv4Address):
        return address
    if address in NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address


def _own_addresses() -> set[str]:
    return {entry.address for entries in psutil.net_if_addrs().values() for entry in entries}
