from typing import Any

from django.core.management.base import CommandError

from building.demo import DemoError, load_demo
from kiosk.management.base import ResultCommand


class Command(ResultCommand):
    help = "Load the sample building, with a kiosk whose slug is “lobby”."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            site = load_demo()
        except DemoError as error:
            raise CommandError(error) from error
        result = {"site": site.name, "places": site.places.count()}
        text = f"The sample site “{site.name}” has {result['places']} places."
        self.report(result, text, as_json=options["json"])
