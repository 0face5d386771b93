"""A three-way merge of rows: what the file said last time, what it says now, and what staff did."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from django.db import models

from building.models import ImportedRecord, Site

Row = TypeVar("Row", bound=models.Model)
Values = dict[str, Any]


class Ledger:
    """The records of one building. `tally` counts rows added, changed, removed and kept."""

    def __init__(self, site: Site, source: str, tally: Counter[str]) -> None:
        self._site, self._source, self._tally = site, source, tally
        self._records = ImportedRecord.objects.filter(site=site, source=source)

    def merge(
        self,
        model: type[Row],
        wanted: Mapping[str, Values],
        adopt: Callable[[Values], Row | None] = lambda _: None,
        retire: Callable[[Row], object] = lambda row: row.delete(),
    ) -> dict[str, Row]:
        """Brings rows into line with `wanted`, and returns them by key.

        What staff deleted stays deleted. `adopt` may offer an existing row for a new key, and
        `retire` is given each untouched row that has left the file.
        """
        records = {record.key: record for record in self._records.filter(model=model.__name__)}
        stored = model._default_manager.in_bulk([record.row_id for record in records.values()])
        fresh = {key: _as_stored(model, values) for key, values in wanted.items()}
        rows: dict[str, Row] = {}
        for key in [key for key in fresh if key in records]:
            if row := stored.get(records[key].row_id):
                self._update(row, records[key], fresh[key])
                rows[key] = row
            else:
                self._tally["kept"] += 1
        rows |= self._add(model, {k: v for k, v in fresh.items() if k not in records}, adopt)
        in_use = {row.pk for row in rows.values()}
        for record in (records[key] for key in records.keys() - fresh.keys()):
            row = stored.get(record.row_id)
            if row and row.pk not in in_use:
                self._remove(row, record, retire)
            record.delete()
        return rows

    def row_ids(self, model: type[Row], keys: Mapping[str, Values]) -> set[int]:
        records = self._records.filter(model=model.__name__).values_list("key", "row_id")
        return {row_id for key, row_id in records if key in keys}

    def _add(
        self, model: type[Row], new: Mapping[str, Values], adopt: Callable[[Values], Row | None]
    ) -> dict[str, Row]:
        rows = {key: adopt(values) or model(**values) for key, values in new.items()}
        unsaved = [row for row in rows.values() if row.pk is None]
        model._default_manager.bulk_create(unsaved)
        self._tally.update(added=len(unsaved), changed=len(rows) - len(unsaved))
        ImportedRecord.objects.bulk_create(
            ImportedRecord(
                site=self._site,
                source=self._source,
                model=model.__name__,
                key=key,
                row_id=row.pk,
                values=new[key],
            )
            for key, row in rows.items()
        )
        return rows

    def _update(self, row: models.Model, record: ImportedRecord, values: Values) -> None:
        corrected = _corrections(row, record)
        # A position is one fact: half of a correction is no position at all.
        if corrected & {"x", "y"}:
            corrected |= {"x", "y"}
        changes = {
            field: value
            for field, value in values.items()
            if field not in corrected and getattr(row, field) != value
        }
        if changes:
            type(row)._default_manager.filter(pk=row.pk).update(**changes)
        if record.values != values:
            record.values = values
            record.save()
        self._tally.update(changed=int(bool(changes)), kept=int(bool(corrected)))

    def _remove(self, row: Row, record: ImportedRecord, retire: Callable[[Row], object]) -> None:
        if _corrections(row, record):
            self._tally["kept"] += 1
        else:
            retire(row)
            self._tally["removed"] += 1


def _corrections(row: models.Model, record: ImportedRecord) -> set[str]:
    return {field for field, value in record.values.items() if getattr(row, field) != value}


def _as_stored(model: type[models.Model], values: Values) -> Values:
    """Values as they will come back from the database, so that the two can be compared."""
    plain: Values = json.loads(json.dumps(values), parse_float=lambda text: round(float(text), 3))
    for name, value in plain.items():
        if isinstance(value, str):
            plain[name] = value[: getattr(model._meta.get_field(name), "max_length", None)]
    return plain
