"""Puts rows back as they were, all or nothing.

Rows go through their own `save` and `delete`, which raise the site's revisions. Reversion's
revert would skip those, and would overwrite fields that somebody has changed since.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied, ValidationError
from django.db import IntegrityError, models, transaction
from django.db.models.fields.files import FieldFile
from reversion.errors import RevertError

from building.history import has_history, recording, swept_along, values_of
from building.revisions import batched_changes
from kiosk.staff.models import Action, Change, ChangedRow
from kiosk.staff.versions import altered_fields, as_stored, restored

OPPOSITE = {Action.ADD: Action.DELETE, Action.CHANGE: Action.CHANGE, Action.DELETE: Action.ADD}


class CannotUndoError(Exception):
    """Says why, in words for staff."""


def may_undo(user: Any, change: Change) -> bool:
    """Only someone who could make the opposite change by hand."""
    done = change.rows.order_by().values_list("action", "content_type").distinct()
    rows = (ChangedRow(action=action, content_type_id=kind) for action, kind in done)
    return all(_may(user, OPPOSITE[Action(row.action)], row) for row in rows)


def may_revert(user: Any, row: ChangedRow) -> bool:
    return row.after_id is not None and _may(user, Action.CHANGE, row)


def undo(change: Change, user: Any) -> list[ChangedRow]:
    """Returns the rows that stay deleted, because their uploaded files went with them."""
    if not may_undo(user, change):
        raise PermissionDenied
    rows = list(change.rows.select_related("before", "after"))
    added, changed, deleted = ([row for row in rows if row.action == one] for one in Action)
    lost = [row for row in deleted if _lacks_a_file(restored(row.before))]
    with _all_or_nothing(user, f"Undid change {change.pk}"):
        _bring_back([row for row in deleted if row not in lost])
        put_back = [_change_back(row) for row in changed]
        _remove(added)
        for current in put_back:
            current.clean()
    return lost


def revert(row: ChangedRow, user: Any) -> None:
    """Makes one row as a change left it, whatever has happened to it since."""
    if not may_revert(user, row):
        raise PermissionDenied
    with _all_or_nothing(user, f"Went back to change {row.change_id}"):
        current, wanted = _existing(row), restored(row.after)
        _put(current, wanted, altered_fields(as_stored(current), wanted))
        current.clean()


def _may(user: Any, action: Action, row: ChangedRow) -> bool:
    return bool(user.has_perm(f"{row.kind.app_label}.{action}_{row.kind.model}"))


@contextmanager
def _all_or_nothing(user: Any, comment: str) -> Iterator[None]:
    try:
        with transaction.atomic(), recording(user, comment), batched_changes():
            yield
    except ValidationError as error:
        raise CannotUndoError(" ".join(error.messages)) from None
    except IntegrityError:
        raise CannotUndoError("Something else now has the same name or address.") from None
    except RevertError:
        raise CannotUndoError("It was made by an older release of Foyer.") from None


def _current(row: ChangedRow) -> models.Model | None:
    try:
        return row.kind.get_object_for_this_type(pk=row.object_id)
    except ObjectDoesNotExist:
        return None


def _existing(row: ChangedRow) -> models.Model:
    if (current := _current(row)) is None:
        raise CannotUndoError(f"The {row} has been deleted since. Undo that first.")
    return current


def _bring_back(rows: list[ChangedRow]) -> None:
    """Each row after those that it refers to."""
    waiting = {}
    for row in rows:
        if _current(row):
            raise CannotUndoError(f"The {row} is already back.")
        old = restored(row.before)
        waiting[type(old), old.pk] = old

    def save(key: tuple[Any, Any]) -> None:
        if old := waiting.pop(key, None):
            for field in _references(old._meta.concrete_fields):
                save((field.related_model, getattr(old, field.attname)))
            _save(old, old._meta.concrete_fields)

    for key in list(waiting):
        save(key)


def _change_back(row: ChangedRow) -> models.Model:
    current, before, after = _existing(row), restored(row.before), restored(row.after)
    fields = altered_fields(before, after)
    for field in altered_fields(as_stored(current), after):
        if field in fields and field.editable:
            raise CannotUndoError(
                f"The {row} has had its “{field.verbose_name}” changed since. Undo that first."
            )
    _put(current, before, fields)
    return current


def _put(current: models.Model, wanted: models.Model, fields: list[Any]) -> None:
    for field in fields:
        setattr(current, field.attname, getattr(wanted, field.attname))
    if _lacks_a_file(current):
        raise CannotUndoError("The earlier picture was not kept. Upload it again.")
    _save(current, fields)


def _lacks_a_file(row: models.Model) -> bool:
    files = (value for value in values_of(row).values() if isinstance(value, FieldFile))
    return any(file.name and not file.storage.exists(file.name) for file in files)


def _save(row: models.Model, fields: Iterable[Any]) -> None:
    """A reference to something deleted meanwhile ends as that deletion would have left it."""
    for field in _references(fields):
        target = getattr(row, field.attname)
        if target is None or field.related_model._base_manager.filter(pk=target).exists():
            continue
        if field.remote_field.on_delete is not models.SET_NULL:
            kind = field.related_model._meta.verbose_name
            raise CannotUndoError(f"The {kind} that it belongs to was deleted. Undo that first.")
        setattr(row, field.attname, None)
    row.save()


def _references(fields: Iterable[Any]) -> list[Any]:
    return [field for field in fields if field.is_relation]


def _remove(rows: list[ChangedRow]) -> None:
    own = {(row.kind.model_class(), row.object_id) for row in rows}
    for model, ids in _ids_by_model(rows).items():
        doomed = model._base_manager.filter(pk__in=ids)
        for kind, swept in swept_along(doomed).data.items():
            others = [one for one in swept if (kind, str(one.pk)) not in own]
            if others and has_history(kind):
                raise CannotUndoError(
                    f"That would also delete the {kind._meta.verbose_name} “{others[0]}”."
                    " If you mean to, delete it from its own page."
                )
        doomed.delete()


def _ids_by_model(rows: list[ChangedRow]) -> dict[Any, list[str]]:
    ids: dict[Any, list[str]] = {}
    for row in rows:
        ids.setdefault(row.kind.model_class(), []).append(row.object_id)
    return ids
