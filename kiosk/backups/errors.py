from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.base import CommandError
from django.db import DatabaseError


class BackupError(CommandError):
    """Says what is wrong and what to do, in words for whoever runs Foyer."""


@contextmanager
def explained(outcome: str) -> Iterator[None]:
    """Turns a fault of the disk or the database into `outcome` and its cause."""
    try:
        yield
    except (OSError, DatabaseError) as error:
        cause = getattr(error, "strerror", None) or str(error).strip()
        raise BackupError(f"{outcome}: {cause.rstrip('.')}.") from error
