"""Sends `answered` from a thread of its own.

Its receivers write to the database, which a long import may hold. No conversation waits for that.
"""

import logging
from concurrent.futures import ThreadPoolExecutor
from threading import BoundedSemaphore

from django.db import close_old_connections

from kiosk.answer import Answer
from kiosk.signals import answered

MOST_WAITING = 1000

logger = logging.getLogger(__name__)
_executor = ThreadPoolExecutor(1, "announcing")
_room = BoundedSemaphore(MOST_WAITING)


def announce_answer(site_id: int, answer: Answer, seconds: float) -> None:
    if _room.acquire(blocking=False):
        _executor.submit(_send, site_id, answer, seconds)
    else:
        logger.warning("An answer goes uncounted, because the database is not keeping up.")


def _send(site_id: int, answer: Answer, seconds: float) -> None:
    try:
        answered.send_robust(Answer, site_id=site_id, answer=answer, seconds=seconds)
    finally:
        _room.release()
        close_old_connections()
