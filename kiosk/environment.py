"""Typed readers of environment variables. A bad value stops the program and names itself."""

import os
import re
from enum import StrEnum, auto
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

HOST_NAME = re.compile(r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?|\[[0-9a-f:]+\]")


class Https(StrEnum):
    """Who encrypts: `serve` itself, or a proxy in front of it."""

    DIRECT = auto()
    PROXY = auto()


def text(variable: str) -> str | None:
    return os.environ.get(variable, "").strip() or None


def folder(variable: str, default: Path) -> Path:
    path = Path(text(variable) or default).expanduser().absolute()
    if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises where it may not look.
        raise ImproperlyConfigured(f"{variable} must be a folder, but {path} is a file.")
    return path


def host_names(variable: str) -> list[str]:
    """Names or addresses, separated by commas or spaces. A wildcard is not a name."""
    names = (text(variable) or "").lower().replace(",", " ").split()
    for name in names:
        if not HOST_NAME.fullmatch(name):
            raise ImproperlyConfigured(
                f"{variable} holds “{name}”, which is not a host name. List names with no"
                " scheme, port or wildcard, such as kiosk.example.org,192.0.2.7."
            )
    return names


def https(variable: str) -> Https | None:
    value = text(variable)
    try:
        return Https(value.lower()) if value else None
    except ValueError:
        raise ImproperlyConfigured(
            f"{variable} must be “direct”, with serve --certificate, or “proxy”."
        ) from None


def host_of(address: str) -> str:
    """The name in an address, as ALLOWED_HOSTS has it."""
    return split_domain_port(urlsplit(address).netloc)[0]


def url(variable: str, *schemes: str) -> str | None:
    value = text(variable)
    if value is not None and not _is_url(value, schemes):
        # The value is not repeated, since it may hold a password.
        raise ImproperlyConfigured(
            f"{variable} must be an address of the form {schemes[0]}://HOST[:PORT]/…"
        )
    return value


def postgresql(variable: str) -> dict[str, Any] | None:
    """An entry for Django's DATABASES."""
    address = url(variable, "postgresql", "postgres")
    if address is None:
        return None
    database = dict(dj_database_url.parse(address))
    if not database["NAME"]:
        raise ImproperlyConfigured(f"{variable} must end with the name of a database.")
    return database


def _is_url(value: str, schemes: tuple[str, ...]) -> bool:
    try:
        parts = urlsplit(value)
        has_valid_port = parts.port != 0
    except ValueError:
        return False
    # PostgreSQL's local socket is the one address that needs no host.
    has_host = bool(parts.hostname) or parts.scheme.startswith("postgres")
    return parts.scheme in schemes and has_host and has_valid_port
