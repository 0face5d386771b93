from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.db import transaction

from building.importers.draft import BadFile
from building.lists.store import import_list
from building.lists.table import read_rows
from kiosk.management.base import SiteCommand, site_to_import_into


class Command(SiteCommand):
    help = "Import a list of places, or of people, from a CSV file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--people", action="store_true", help="the list is of people")
        parser.add_argument("--dry-run", action="store_true", help="report, but change nothing")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            rows = read_rows(Path(options["file"]))
            with transaction.atomic():
                site = site_to_import_into(options["site"])
                report = import_list(site, rows, people=options["people"])
                transaction.set_rollback(options["dry_run"])
        except BadFile as error:
            raise CommandError(error) from error
        text = f"{report.site}: {report.added} added, {report.changed} changed."
        result = {**asdict(report), "dry_run": options["dry_run"]}
        self.report(result, text, as_json=options["json"])
