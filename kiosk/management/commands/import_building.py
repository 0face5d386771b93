from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.db import transaction

from building.importers.draft import BadFile
from building.importing import ImportReport, import_building
from kiosk.management.base import SiteCommand, site_to_import_into

EXAMPLES_SHOWN = 5


class Command(SiteCommand):
    help = "Import IMDF (a zip or a folder) or OpenStreetMap indoor data (.osm or GeoJSON)."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--building", metavar="NAME", help="only this building of the file")
        parser.add_argument("--dry-run", action="store_true", help="report, but change nothing")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with transaction.atomic():
                site = site_to_import_into(options["site"])
                report = import_building(site, Path(options["file"]), building=options["building"])
                transaction.set_rollback(options["dry_run"])
        except BadFile as error:
            raise CommandError(error) from error
        lines = _describe(report, everything=options["verbosity"] > 1)
        if options["dry_run"]:
            lines.append("This was a dry run: nothing was changed.")
        result = {**asdict(report), "dry_run": options["dry_run"]}
        self.report(result, "\n".join(lines), as_json=options["json"])


def _describe(report: ImportReport, *, everything: bool) -> list[str]:
    lines = [
        f"{', '.join(report.buildings) or 'The building'}, into the site “{report.site}”",
        _counts(report, "floors", "rooms", "doors", "places"),
        f"{_counts(report, 'added', 'changed', 'removed')} Corrections kept: {report.kept}.",
    ]
    for heading, subjects in report.notes_by_kind():
        shown = subjects if everything else subjects[:EXAMPLES_SHOWN]
        lines += [f"{heading} ({len(subjects)})", *(f"  {subject}" for subject in shown)]
        if len(shown) < len(subjects):
            lines.append("  … (-v 2 lists them all)")
    return lines


def _counts(report: ImportReport, *names: str) -> str:
    return " ".join(f"{name.capitalize()}: {getattr(report, name)}." for name in names)
