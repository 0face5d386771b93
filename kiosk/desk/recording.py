"""Takes note of each answer that a visitor has had."""

from typing import Any

from django.dispatch import receiver

from building.models import Site
from kiosk.answer import Answer
from kiosk.desk import misses, usage
from kiosk.signals import answered


@receiver(answered)
def record(site_id: int, answer: Answer, seconds: float, **_: Any) -> None:
    if site := Site.objects.filter(pk=site_id).first():
        usage.count(site, answer, seconds)
        misses.keep(site, answer)
