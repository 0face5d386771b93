import logging
import sys
from argparse import ArgumentParser
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.urls import reverse
from filelock import FileLock

from building.models import Kiosk, Site
from kiosk import engine, voice
from kiosk.backups import automatic, database
from kiosk.server import housekeeping
from kiosk.server.address import Address, Credentials
from kiosk.web.first_account import first_account_path
from nlu.models import ModelUnavailableError

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Migrate, fetch the models, load the demo on the very first start, and serve."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--port", default=8000, type=int, help="0 picks a free one")
        parser.add_argument(
            "--certificate", metavar="FILE", type=Path, help="serve HTTPS with this PEM chain"
        )
        parser.add_argument("--private-key", metavar="FILE", type=Path, help="its key, as PEM")
        parser.add_argument(
            "--no-demo",
            action="store_true",
            help="never load the demo, and refuse to start with no database",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        credentials = _credentials(options["certificate"], options["private_key"])
        address = Address(options["host"], options["port"], credentials)
        address.check()
        with FileLock(settings.DATA_DIR / ".serve.lock"):  # Several servers may start at once.
            _prepare_database(may_start_afresh=not options["no_demo"])
        _warm_up()
        self._serve(address)

    def _serve(self, address: Address) -> None:
        from kiosk.server.listener import listen  # No other command wants Twisted's reactor.

        announce = partial(self._announce, _pages_to_announce())
        housekeeping.start()
        # SQLite needs two helper files even to read, and deletes them with its last connection.
        # Keeping this one open lets visitors be answered when a full disk has no room for them.
        with closing(connection):
            listen(address, announce)

    def _announce(self, pages: dict[str, str], origin: str) -> None:
        lines = [f"  {title}: {origin}{path}" for title, path in pages.items()]
        self.stdout.write("\n".join([*lines, "Foyer is ready. Stop it with Ctrl+C."]))
        self.stdout.flush()


def _credentials(certificate: Path | None, private_key: Path | None) -> Credentials | None:
    if certificate and private_key:
        return Credentials(certificate, private_key)
    if certificate or private_key:
        raise CommandError("HTTPS needs both --certificate and --private-key.")
    return None


def _prepare_database(*, may_start_afresh: bool) -> None:
    started_before = settings.DATA_DIR / "started"
    # Carrying on with an empty database would, in a week, push out every good daily backup.
    if (started_before.exists() or not may_start_afresh) and not database.exists():
        raise CommandError(
            f"Stopping, because {database.describe()} is missing or empty. If its disk is not"
            " mounted, mount it. Otherwise run restore with a backup, or migrate to start afresh."
        )
    automatic.upgrade()
    if not started_before.exists():
        if may_start_afresh and not Site.objects.exists():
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
