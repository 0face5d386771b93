"""Edits as changes to rows. Each says what it expects to find, so none overwrites another's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.text import slugify

from building.models import Closure, Connector, Door, Floor, Kiosk, Landing, Place, Space, Tracked
from building.revisions import batched_changes

Values = Mapping[str, Any]

MODELS: dict[str, type[Tracked]] = {
    model.__name__.lower(): model for model in (Space, Door, Connector, Landing, Place, Kiosk)
}
NOT_EDITED = {"id", "site_id", "imported"}


class Conflict(Exception):  # noqa: N818
    """Someone else has changed what an edit is about."""

    def __init__(self) -> None:
        super().__init__("Someone else has just changed this. Here is their version; try again.")


@dataclass(frozen=True)
class Change:
    """`before` is None to add a row, and `after` is None to delete it.

    A new row has a negative id, by which later changes of the same edit may refer to it.
    """

    model: str
    id: int
    before: Values | None
    after: Values | None

    @property
    def permission(self) -> str:
        action = "add" if self.before is None else "delete" if self.after is None else "change"
        return f"building.{action}_{self.model}"


def fields_of(model: type[Tracked]) -> list[str]:
    return [one.attname for one in model._meta.concrete_fields if one.attname not in NOT_EDITED]


def rows_of(model: type[Tracked], site_id: int) -> QuerySet[Any]:
    return model._default_manager.filter(**{model.site_lookup: site_id}).order_by("pk")


def floor_rows(floor: Floor) -> dict[str, list[Any]]:
    """What is on a floor, the places that could be, and the landings of every floor."""
    here = Q(floor=floor)
    wanted = {Connector: Q(), Landing: Q()} | dict.fromkeys((Place, Kiosk), here | Q(floor=None))
    return {"wall": list(floor.walls.values_list("points", flat=True))} | {
        name: list(
            rows_of(model, floor.site_id)
            .filter(wanted.get(model, here))
            .values("id", *fields_of(model))
        )
        for name, model in MODELS.items()
    }


def apply_changes(site_id: int, changes: Sequence[Change]) -> list[Change]:
    """All or none. Returns them as stored; reversed and swapped, they are the edit's undo."""
    new_ids: dict[int, int] = {}
    stored = []
    with batched_changes():
        for change in changes:
            after = change.after and {
                key: new_ids.get(value, value) if key.endswith("_id") else value
                for key, value in change.after.items()
            }
            stored.append(_apply(site_id, replace(change, after=after)))
            new_ids[change.id] = stored[-1].id
    return stored


def _apply(site_id: int, change: Change) -> Change:
    model = MODELS[change.model]
    fields = fields_of(model)
    if unknown := {*(change.before or ()), *(change.after or ())} - set(fields):
        raise ValidationError(f"A {change.model} has no {', '.join(sorted(unknown))}.")
    row = _new(model, site_id, change.id) if change.before is None else _expected(site_id, change)
    if change.after is None:
        before = {key: getattr(row, key) for key in fields}
        _delete(row)
        return replace(change, before=before)
    before = {key: getattr(row, key) for key in change.after}
    for key, value in change.after.items():
        setattr(row, key, value)
    if isinstance(row, Kiosk) and not row.slug:
        row.slug = _free_slug(row.name)
    row.full_clean()
    row.save()
    row.refresh_from_db()
    if change.before is None:
        return Change(change.model, row.pk, None, {key: getattr(row, key) for key in fields})
    return replace(change, before=before, after={key: getattr(row, key) for key in before})


def _new(model: type[Tracked], site_id: int, pk: int) -> Tracked:
    """An undo brings a row back under its old id."""
    owner = {"site_id": site_id} if model.site_lookup == "site_id" else {}
    if pk > 0 and model._default_manager.filter(pk=pk).exists():
        raise Conflict
    return model(**owner, **({"id": pk} if pk > 0 else {}))


def _expected(site_id: int, change: Change) -> Tracked:
    rows = rows_of(MODELS[change.model], site_id).select_for_update(of=("self",))
    row: Tracked | None = rows.filter(pk=change.id).first()
    before = change.before or {}
    if row is None or set(change.after or ()) - set(before):
        raise Conflict
    if any(getattr(row, key) != value for key, value in before.items()):
        raise Conflict
    return row


def _delete(row: Tracked) -> None:
    """Refuses where something that an undo could not bring back would go too."""
    for relation in row._meta.related_objects:
        kind = relation.related_model
        others = kind._default_manager.filter(**{relation.field.name: row})
        if kind is Closure:
            others &= Closure.not_over(row.owning_site_id, timezone.now())
        if others.exists():
            what = kind._meta.verbose_name_plural
            raise ValidationError(f"“{row}” still has {what}. Remove those first.")
    row.delete()


def _free_slug(name: str) -> str:
    taken, stem = set(Kiosk.objects.values_list("slug", flat=True)), slugify(name)[:40] or "kiosk"
    slugs = [stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 2))]
    return next(slug for slug in slugs if slug not in taken)
