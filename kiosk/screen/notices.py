"""The notices that hold at a given moment."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from kiosk.screen.models import Notice


@dataclass(frozen=True, slots=True)
class NoticeShown:
    id: int
    kind: str
    message: str


def current_notices(site_id: int, now: datetime) -> tuple[NoticeShown, ...]:
    """The oldest first."""
    notices = Notice.not_over(site_id, now).filter(starts__lte=now)
    return tuple(NoticeShown(one.pk, one.kind, one.message.strip() or _leave()) for one in notices)


def evacuation_message(site_id: int, now: datetime) -> str:
    """Empty unless the site is being evacuated."""
    notices = current_notices(site_id, now)
    return " ".join(one.message for one in notices if one.kind == Notice.Kind.EVACUATION)


def _leave() -> str:
    return _("Leave the building now by the nearest exit. Do not use the lifts.")
