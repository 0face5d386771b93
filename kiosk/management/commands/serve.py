import ipaddress
import logging
import socket
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connections
from django.urls import reverse
from filelock import FileLock

from building.models import Kiosk, Site
from kiosk import engine, voice
from kiosk.web.first_account import first_account_path
from nlu.models import ModelUnavailableError

NO_TIMEOUT = -1  # daphne would otherwise close a kiosk's socket once a day.

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Migrate, fetch the models, load the demo on the very first start, and serve."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--port", default=8000, type=int, help="0 picks a free one")

    def handle(self, *args: Any, **options: Any) -> None:
        host, port = options["host"], options["port"]
        _refuse_unintended_exposure(host)
        _check_address(host, port)
        with FileLock(settings.DATA_DIR / ".serve.lock"):  # Several servers may start at once.
            call_command("migrate", interactive=False, verbosity=0)
            _load_demo_on_first_start()
        _warm_up()
        self._serve(host, port)

    def _serve(self, host: str, port: int) -> None:
        # Importing daphne installs Twisted's reactor, which no other command wants.
        from daphne.endpoints import build_endpoint_description_strings
        from daphne.server import Server

        from kiosk.asgi import application

        pages = _pages_to_announce()
        connections.close_all()
        server: Server = Server(
            application,
            endpoints=build_endpoint_description_strings(host=host, port=port),
            websocket_timeout=NO_TIMEOUT,
            ready_callable=lambda: self._announce(host, server.listening_addresses[0][1], pages),
        )
        server.run()
        if server.abort_start:
            raise CommandError(f"Could not listen on {host}, port {port}.")

    def _announce(self, host: str, port: int, pages: dict[str, str]) -> None:
        name = _name_for_browsers(host)
        lines = [f"  {title}: http://{name}:{port}{path}" for title, path in pages.items()]
        self.stdout.write("\n".join([*lines, "Foyer is ready. Stop it with Ctrl+C."]))
        self.stdout.flush()


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _refuse_unintended_exposure(host: str) -> None:
    if not (_is_loopback(host) or settings.NETWORK_HOSTS):
        raise CommandError(
            f"Listening on “{host}” would let other machines in. To allow that, set FOYER_HOSTS"
            " to the names under which they reach this server."
        )


def _check_address(host: str, port: int) -> None:
    """Find out now, and not after the models have been downloaded and loaded."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0].rstrip(".")
        raise CommandError(
            f"Cannot listen on {host}, port {port}: {cause}. If Foyer is not running there"
            " already, choose another address with --port or --host."
        ) from error


def _load_demo_on_first_start() -> None:
    started_before = settings.DATA_DIR / "started"
    if not started_before.exists():
        if not Site.objects.exists():
            call_command("load_demo", stdout=sys.stderr)
        started_before.touch()


def _warm_up() -> None:
    try:
        voice.warm_up()  # First, as it loads in a process of its own while the rest loads here.
    except ModelUnavailableError as error:
        logger.warning("Replies will be shown but not spoken. %s", error)
    engine.warm_up()


def _pages_to_announce() -> dict[str, str]:
    slugs = Kiosk.objects.values_list("slug", flat=True)
    pages = {
        "Kiosk": reverse("kiosk", args=[slugs[0]]) if len(slugs) == 1 else reverse("home"),
        "Staff": reverse("admin:index"),
    }
    if path := first_account_path():
        pages["Create the first staff account (works once)"] = path
    return pages


def _name_for_browsers(host: str) -> str:
    if not _is_loopback(host):
        return str(settings.NETWORK_HOSTS[0])
    return f"[{host}]" if ":" in host else host
