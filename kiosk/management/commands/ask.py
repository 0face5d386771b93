from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.core.management.base import CommandError

from building.models import Kiosk
from kiosk import engine
from kiosk.dialogue.turn import State
from kiosk.engine import Spoken, Standpoint, Typed
from kiosk.management.base import SiteCommand, site_to_read
from kiosk.management.requests import add_request_arguments, answer_each, speech_in_file


class Command(SiteCommand):
    help = "Print what the kiosk would answer."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add_request_arguments(parser)
        parser.add_argument("--kiosk", metavar="SLUG", help="where routes start")
        parser.add_argument("--step-free", action="store_true", help="avoid stairs and escalators")
        parser.add_argument("--conversation", action="store_true", help="keep the context")

    def handle(self, *args: Any, **options: Any) -> None:
        where = _standpoint(options["site"], options["kiosk"])
        state = State(step_free=options["step_free"])

        def ask(request: str) -> tuple[Any, str]:
            nonlocal state
            said = Spoken(speech_in_file(request)) if options["audio"] else Typed(request)
            following, answer = engine.ask(said, state, where)
            if options["conversation"]:
                state = following
            return asdict(answer), answer.reply

        answer_each(self, options, ask)


def _standpoint(site_name: str | None, slug: str | None) -> Standpoint:
    """With no slug, the site's kiosk, if it has exactly one."""
    if slug is None:
        site = site_to_read(site_name)
        kiosks = list(site.kiosks.all()[:2])
        return Standpoint(site.pk, kiosks[0].pk if len(kiosks) == 1 else None)
    among = site_to_read(site_name).kiosks.all() if site_name else Kiosk.objects.all()
    kiosk = among.filter(slug=slug).first()
    if kiosk is None:
        slugs = ", ".join(among.values_list("slug", flat=True)) or "none"
        raise CommandError(f"There is no kiosk “{slug}”. Kiosks: {slugs}.")
    return Standpoint(kiosk.site_id, kiosk.pk)
