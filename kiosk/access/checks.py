"""System checks for variables that are each valid, but do not do what was meant."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks
from django.core.checks import CheckMessage

from kiosk.access import hosts
from kiosk.environment import Https


@checks.register(checks.Tags.security)
def check_network(**_options: Any) -> Iterator[CheckMessage]:
    if settings.HTTPS is Https.PROXY and not settings.NETWORK_HOSTS:
        yield checks.Error(
            "FOYER_HTTPS is “proxy”, but without FOYER_HOSTS every forwarded request is refused.",
            hint="Set FOYER_HOSTS to the name under which the proxy is reached.",
            id="foyer.E001",
        )
    if settings.NETWORK_HOSTS and not settings.HTTPS:
        yield checks.Warning(
            "Other machines reach Foyer without HTTPS: passwords travel in the clear, and"
            " browsers give no microphone.",
            hint="Set FOYER_HTTPS to “direct” with serve --certificate, or to “proxy”.",
            id="foyer.W001",
        )


@checks.register(checks.Tags.security)
def check_public_url(**_options: Any) -> Iterator[CheckMessage]:
    if (name := hosts.public_name()) is None:
        return
    if hosts.is_loopback(name) or name in settings.NETWORK_HOSTS:
        yield checks.Warning(
            f"{name} is the host of FOYER_PUBLIC_URL, so it serves neither kiosks nor the admin.",
            hint="Give visitors' phones a name of their own, such as go.example.org.",
            id="foyer.W002",
        )
    if not settings.NETWORK_HOSTS:
        yield checks.Warning(
            "FOYER_PUBLIC_URL is set, but without FOYER_HOSTS no phone can reach this server.",
            hint="Set FOYER_HOSTS too, if only to localhost. Kiosks must then be paired.",
            id="foyer.W003",
        )
    if urlsplit(str(settings.PUBLIC_URL)).path.strip("/"):
        yield checks.Warning(
            "FOYER_PUBLIC_URL has a path, but Foyer's pages are at the root of their host.",
            hint=f"Shorten it to https://{name}.",
            id="foyer.W004",
        )


@checks.register(checks.Tags.security)
def check_secret_key(**_options: Any) -> Iterator[CheckMessage]:
    file = settings.DATA_DIR / "secret-key"
    if os.name == "posix" and file.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        yield checks.Warning(
            "Other users of this computer have access to the secret key.",
            hint=f"Run: chmod 600 {file}",
            id="foyer.W005",
        )


@checks.register()
def check_storage(**_options: Any) -> Iterator[CheckMessage]:
    if settings.REDIS_URL and "sqlite" in settings.DATABASES["default"]["ENGINE"]:
        yield checks.Warning(
            "FOYER_REDIS_URL is set, but servers on other computers cannot share SQLite.",
            hint="Set FOYER_DATABASE_URL too. A single server needs neither.",
            id="foyer.W006",
        )
    model = Path(settings.SPEECH_MODEL)
    if model.is_absolute() and not (model / "model.bin").is_file():
        yield checks.Warning(
            f"FOYER_SPEECH_MODEL names {model}, which holds no model.bin, so nobody can speak.",
            hint="Name a folder with a CTranslate2 model, or a Whisper model such as base.en.",
            id="foyer.W007",
        )
