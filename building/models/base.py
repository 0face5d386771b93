"""What every model of a site shares: a change to it raises the site's revisions."""

from datetime import datetime
from operator import attrgetter
from typing import Any, ClassVar

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import models, transaction
from django.db.models.signals import class_prepared, pre_delete
from django.dispatch import receiver

from building.revisions import Subject, raise_revision


class Tracked(models.Model):
    """`subjects` must cover those of everything that is deleted along with this model."""

    subjects: ClassVar[tuple[Subject, ...]] = ()
    site_lookup: ClassVar[str] = "site_id"

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        with transaction.atomic():
            former = self._stored_site_id()
            super().save(*args, **kwargs)
            for site_id in {former or self.owning_site_id, self.owning_site_id}:
                raise_revision(site_id, *self.subjects)

    @property
    def owning_site_id(self) -> int:
        site_id: int = attrgetter(self.site_lookup.replace("__", "."))(self)
        return site_id

    def clean(self) -> None:
        """Refuses to tie together things of different sites."""
        try:
            own = self.owning_site_id
        except ObjectDoesNotExist:
            return
        for field in self._meta.concrete_fields:
            other = getattr(self, field.name, None) if field.is_relation else None
            if own and isinstance(other, Tracked) and other.pk and other.owning_site_id != own:
                raise ValidationError(f"“{other}” belongs to another site.")

    def _stored_site_id(self) -> int | None:
        if self._state.adding:
            return None
        stored = type(self)._default_manager.filter(pk=self.pk)
        return stored.values_list(self.site_lookup, flat=True).first()


def check_order(starts: datetime | None, ends: datetime | None) -> None:
    if starts and ends and ends <= starts:
        raise ValidationError({"ends": "The end must be after the start."})


def check_point(x: float | None, y: float | None, floor_id: int | None) -> None:
    if (x is None) != (y is None):
        raise ValidationError("A position needs both x and y.")
    if x is not None and floor_id is None:
        raise ValidationError("A position needs a floor.")


@receiver(class_prepared)
def _track_deletions(sender: type[models.Model], **_: Any) -> None:
    if issubclass(sender, Tracked):
        pre_delete.connect(_raise_on_delete, sender)


def _raise_on_delete(sender: type[Tracked], instance: Tracked, origin: Any, **_: Any) -> None:
    """Runs inside the deletion's transaction. What is swept along counts under its parent."""
    deleted = origin.model if isinstance(origin, models.QuerySet) else type(origin)
    if deleted is sender or not issubclass(deleted, Tracked):
        raise_revision(instance.owning_site_id, *instance.subjects)
