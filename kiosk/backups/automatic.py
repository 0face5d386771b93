"""The backups that Foyer makes by itself, in the data folder."""

import logging
import shutil
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import Enum
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from kiosk.backups import database, schema
from kiosk.backups.errors import explained
from kiosk.backups.making import back_up

STAMP = "%Y-%m-%d-%H%M%S"

logger = logging.getLogger(__name__)


class Occasion(Enum):
    """Each has its own allowance, so that one kind never pushes out another."""

    DAILY = "daily", 7
    UPGRADE = "before-upgrade", 3
    RESTORE = "before-restore", 3

    def __init__(self, prefix: str, kept: int) -> None:
        self.prefix = prefix
        self.kept = kept


@dataclass(frozen=True, slots=True)
class Kept:
    file: Path
    made: datetime
    size: int


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def kept(*occasions: Occasion) -> list[Kept]:
    """The newest first."""
    found = []
    for occasion in occasions:
        for file in folder().glob(f"{occasion.prefix}-*.zip"):
            try:
                made = datetime.strptime(file.stem, f"{occasion.prefix}-{STAMP}").replace(
                    tzinfo=UTC
                )
                found.append(Kept(file, made, file.stat().st_size))
            except (ValueError, FileNotFoundError):
                continue  # Renamed by someone who wants to keep it, or pruned just now.
    return sorted(found, key=lambda one: one.made, reverse=True)


def back_up_for(occasion: Occasion) -> Path:
    """Older ones go only once the new one is safely written."""
    file = folder() / f"{occasion.prefix}-{timezone.now().strftime(STAMP)}.zip"
    with explained(f"No backup was written to {folder()}"):
        folder().mkdir(mode=0o700, exist_ok=True)
        for interrupted in folder().glob(f".{occasion.prefix}-*"):
            shutil.rmtree(interrupted)
        back_up(file)
        others = [one.file for one in kept(occasion) if one.file != file]
        for old in others[occasion.kept - 1 :]:
            old.unlink()
    logger.info("Backed up to %s", file)
    return file


def has_one_from_the_last(period: timedelta) -> bool:
    """One that a wrong clock dated in the future does not count."""
    now = timezone.now()
    return any(now - period < one.made <= now for one in kept(Occasion.DAILY))


def back_up_daily() -> None:
    if not has_one_from_the_last(timedelta(days=1)):
        back_up_for(Occasion.DAILY)


def upgrade() -> None:
    """Check the database and bring it up to this release, with a backup first."""
    database.check()
    applied = schema.applied()
    if applied and applied != schema.shipped():
        back_up_for(Occasion.UPGRADE)
    with explained("The database could not be upgraded, and is unchanged"), schema.all_or_nothing():
        schema.migrate_to_latest()
