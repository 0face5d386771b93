"""Tells whoever caches something about a site that it is out of date."""

import enum
import secrets
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from django.apps import apps
from django.db import models, transaction
from django.dispatch import Signal

from building.derived import Derived

__all__ = [
    "Derived",
    "Revisions",
    "Subject",
    "batched_changes",
    "current_revisions",
    "new_revision",
    "raise_revision",
    "site_changed",
]

site_changed = Signal()
"""Sent with `site_id` once any change to that site is committed."""


class Subject(enum.StrEnum):
    NAMES = "names"
    GRAMMAR = "grammar"
    PLAN = "plan"


@dataclass(frozen=True)
class Revisions:
    """Compare these for equality only: they have no order."""

    names: int
    grammar: int
    plan: int


_batch: ContextVar[defaultdict[int, set[Subject]] | None] = ContextVar("batch", default=None)


def new_revision() -> int:
    # A counter would repeat after a rollback, a restore or a site made again under an old id.
    return secrets.randbits(63)


def current_revisions(site_id: int) -> Revisions:
    """One query. A site that does not exist has revisions of zero."""
    row = _row_of(site_id).values_list(*Subject).first()
    return Revisions(*(row or (0, 0, 0)))


def raise_revision(site_id: int, *subjects: Subject) -> None:
    """Record a change. Saves and deletes do this; call it after `bulk_create` or `update`."""
    if (batch := _batch.get()) is not None:
        batch[site_id].update(subjects)
        return
    if subjects:
        _row_of(site_id).update(**{str(subject): new_revision() for subject in subjects})
    transaction.on_commit(lambda: site_changed.send(Revisions, site_id=site_id), robust=True)


@contextmanager
def batched_changes() -> Iterator[None]:
    """One transaction in which any number of changes count as one per site."""
    changed: defaultdict[int, set[Subject]] = defaultdict(set)
    with transaction.atomic():
        token = _batch.set(changed)
        try:
            yield
        finally:
            _batch.reset(token)
        for site_id, subjects in changed.items():
            raise_revision(site_id, *subjects)


def _row_of(site_id: int) -> models.QuerySet[models.Model]:
    # Looked up by name because the models import this module.
    rows: models.QuerySet[models.Model] = apps.get_model("building", "Revision").objects.filter(
        site_id=site_id
    )
    return rows
