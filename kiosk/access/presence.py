"""Which kiosks are connected, to this server or to any other on the same database."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from building.models import Kiosk
from kiosk.access.models import Presence

HEARTBEAT = timedelta(seconds=30)
OFFLINE_AFTER = 3 * HEARTBEAT


def last_seen(site_id: int) -> dict[int, datetime | None]:
    """By kiosk id. None for a kiosk that has never connected."""
    return dict(Kiosk.objects.filter(site_id=site_id).values_list("pk", "presence__last_seen"))


def is_online(moment: datetime | None) -> bool:
    """Whether a kiosk last seen at `moment` counts as connected now."""
    return moment is not None and timezone.now() - moment < OFFLINE_AFTER


@transaction.atomic
def mark_seen(slugs: Collection[str]) -> None:
    now = timezone.now()
    kiosks = Kiosk.objects.filter(slug__in=slugs).order_by("pk")
    Presence.objects.bulk_create(
        [Presence(kiosk=kiosk, last_seen=now) for kiosk in kiosks],
        update_conflicts=True,
        update_fields=["last_seen"],
        unique_fields=["kiosk"],
    )
