"""Puts a backup in place of everything, on either database and in any later release."""

import logging
import shutil
import tempfile
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, connection

from kiosk.backups import database, rows, schema
from kiosk.backups.archive import Archive, Manifest, opened
from kiosk.backups.automatic import Occasion, back_up_for
from kiosk.backups.errors import BackupError, explained

SIGNS_OF_USE = {"building_site", "auth_user"}

logger = logging.getLogger(__name__)


def restore(file: Path, *, overwrite: bool = False) -> Manifest:
    with (
        opened(file) as archive,
        explained("Nothing was restored"),
        tempfile.TemporaryDirectory(prefix=".restore-", dir=settings.DATA_DIR) as scratch,
    ):
        if _holds_data():
            if not overwrite:
                raise BackupError(
                    f"Nothing was restored, because {database.describe()} already holds data."
                    " To replace all of it, add --overwrite."
                )
            _keep_a_copy()
        _unpack_uploads(archive, Path(scratch))  # A full disk shows now, before any change.
        with schema.all_or_nothing():
            schema.drop_tables()
            schema.migrate_to(archive.manifest.migrations)
            _load_tables(archive)
            _move_uploads(archive, Path(scratch))  # A later migration may read them.
            schema.migrate_to_latest()
        return archive.manifest


def _holds_data() -> bool:
    if database.is_damaged():
        return True
    with connection.cursor() as cursor:
        for table in SIGNS_OF_USE.intersection(connection.introspection.table_names()):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")  # noqa: S608 - Constant names.
            if cursor.fetchone():
                return True
    return False


def _keep_a_copy() -> None:
    if database.is_damaged():
        logger.warning("The damaged database is kept as %s", database.set_aside())
    elif database.is_newer():
        logger.warning("The database is from a newer release, so this one can keep no copy of it.")
    else:
        back_up_for(Occasion.RESTORE)


def _load_tables(archive: Archive) -> None:
    manifest = archive.manifest
    tables = [
        table
        for table in schema.tables_at(manifest.migrations)
        if table._meta.label_lower in manifest.rows
    ]
    for table in tables:
        label = table._meta.label_lower
        try:
            with archive.table(label) as lines:
                rows.load(table, lines)
        except (DataError, ValidationError, LookupError, ValueError, TypeError) as error:
            raise BackupError(
                f"Nothing was restored, because a row of {label} does not fit: {error}"
            ) from error
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


def _unpack_uploads(archive: Archive, scratch: Path) -> None:
    for number, name in enumerate(archive.manifest.uploads):
        with archive.upload(name) as packed, (scratch / str(number)).open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)


def _move_uploads(archive: Archive, scratch: Path) -> None:
    for number, name in enumerate(archive.manifest.uploads):
        file = Path(settings.MEDIA_ROOT, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(scratch / str(number), file)
