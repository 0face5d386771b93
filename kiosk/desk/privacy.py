"""How long the words of missed requests are kept, and whether at all."""

import datetime as dt

from django.utils import timezone

from building.models import Site
from kiosk.desk.models import MissedRequest, Privacy

DAYS_KEPT = 30


def keeps_words(site: Site) -> bool:
    return not Privacy.objects.filter(site=site, keeps_missed_requests=False).exists()


def today_at(site: Site) -> dt.date:
    return timezone.localdate(timezone=site.zone)


def purge() -> None:
    """Forget what may be kept no longer. With nothing to forget, this writes nothing."""
    for site in Site.objects.all():
        overdue = MissedRequest.objects.filter(site=site)
        if keeps_words(site):
            overdue = overdue.filter(day__lte=today_at(site) - dt.timedelta(DAYS_KEPT))
        if overdue.exists():
            overdue.delete()
