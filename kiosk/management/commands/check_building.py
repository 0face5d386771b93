from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.core.management.base import CommandError

from building.checks import Problem
from building.navigation import check_site
from kiosk.management.base import SiteCommand, site_to_read


class Command(SiteCommand):
    help = "Count the rooms that routes reach, and list those they do not, with the reason."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--kiosk", metavar="SLUG", help="count from this kiosk")

    def handle(self, *args: Any, **options: Any) -> None:
        site = site_to_read(options["site"])
        kiosk = site.kiosks.filter(slug=options["kiosk"]).first()
        if options["kiosk"] and kiosk is None:
            raise CommandError(f"“{site.name}” has no kiosk “{options['kiosk']}”.")
        report = check_site(site.pk, kiosk)
        summary = (
            f"Floors: {report.floors}. Rooms: {report.rooms}. Reachable: {report.reachable}. "
            f"Step-free: {report.step_free}. Problems: {len(report.problems)}."
        )
        text = "\n".join([summary, *map(_line, report.problems)])
        self.report(asdict(report), text, as_json=options["json"])


def _line(problem: Problem) -> str:
    floor = problem.floor and f"floor {problem.floor}"
    where = ", ".join(filter(None, (problem.name, floor, problem.building)))
    return f"  {where}: {problem.reason}"
