"""Chores that `serve` does every minute, on a thread of their own."""

import logging
import threading
import time
from collections.abc import Callable, Iterable

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from filelock import FileLock, Timeout

from building.timetable.refresh import refresh_due_feeds
from kiosk.backups.automatic import back_up_daily
from kiosk.backups.errors import BackupError
from kiosk.desk.privacy import purge

EVERY_SECONDS = 60

Chore = Callable[[], object]

# The purge comes first, so that no backup holds what is due to be forgotten.
CHORES: tuple[Chore, ...] = (purge, SessionStore.clear_expired, back_up_daily, refresh_due_feeds)

logger = logging.getLogger(__name__)


def start() -> None:
    threading.Thread(target=_keep_house, name="housekeeping", daemon=True).start()


def do_chores(chores: Iterable[Chore]) -> None:
    """Does nothing while another server on this data folder is at them."""
    try:
        with FileLock(settings.DATA_DIR / ".housekeeping.lock", blocking=False):
            for chore in chores:
                _attempt(chore)
    except Timeout:
        pass
    except OSError as error:
        logger.error("Housekeeping cannot use the data folder: %s", error)


def _keep_house() -> None:
    while True:
        do_chores(CHORES)
        time.sleep(EVERY_SECONDS)


def _attempt(chore: Chore) -> None:
    try:
        chore()
    except BackupError as error:
        logger.error("%s", str(error))
    except Exception:  # Neither the other chores nor the next round may depend on this one.
        logger.exception("%s failed, and will be tried again", chore.__name__)
    finally:
        connection.close()
