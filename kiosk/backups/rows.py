"""A table's rows as lines of JSON, which read the same on SQLite and PostgreSQL."""

import base64
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import IO, Any

from django.db import connection, models
from django.utils.duration import duration_iso_string

from kiosk.backups.schema import Table


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query inside sees the same moment, and no writer has to wait."""
    # Not atomic(), which takes SQLite's write lock.
    isolation = " ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN{isolation}")
        try:
            yield
        finally:
            connection.connection.rollback()


def dump(table: Table, output: IO[bytes]) -> int:
    """Returns the number of rows."""
    names = [field.attname for field in _columns(table)]
    count = 0
    for row in table._base_manager.order_by("pk").values(*names).iterator():
        output.write(json.dumps(row, default=_as_text).encode() + b"\n")
        count += 1
    return count


def load(table: Table, lines: Iterable[bytes]) -> None:
    """Replaces the table's rows. In SQL, as saving would send signals and stamp new times."""
    columns, quote = _columns(table), connection.ops.quote_name
    name = quote(table._meta.db_table)
    headings = ", ".join(quote(str(field.column)) for field in columns)
    places = ", ".join(["%s"] * len(columns))
    rows = [
        [
            field.get_db_prep_save(field.to_python(row[field.attname]), connection)
            for field in columns
        ]
        for row in map(json.loads, lines)
    ]
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {name}")  # noqa: S608 - The names are the model's own.
        cursor.executemany(f"INSERT INTO {name} ({headings}) VALUES ({places})", rows)  # noqa: S608


def _columns(table: Table) -> list["models.Field[Any, Any]"]:
    return [field for field in table._meta.local_concrete_fields if not field.generated]


def _as_text(value: object) -> str:
    """In the form that each field's `to_python` reads. Times keep their microseconds."""
    match value:
        case bytes() | memoryview():
            return base64.b64encode(value).decode()
        case timedelta():
            return duration_iso_string(value)
    return str(value)
