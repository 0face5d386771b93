"""The backup file: a ZIP archive of a manifest, each table's rows, and the uploads."""

import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import BadZipFile, ZipFile

from kiosk.backups import schema
from kiosk.backups.errors import BackupError

FORMAT = 1
MANIFEST = "foyer-backup.json"
UPLOADS = "uploads/"


def table_member(label: str) -> str:
    return f"tables/{label}.jsonl"


@dataclass(frozen=True, slots=True)
class Manifest:
    made: datetime
    migrations: schema.Migrations
    rows: Mapping[str, int]
    """By the model's label."""
    uploads: tuple[str, ...]

    def as_json(self) -> str:
        fields = {
            "format": FORMAT,
            "made": self.made.isoformat(),
            "migrations": sorted(self.migrations),
            "rows": self.rows,
            "uploads": self.uploads,
        }
        return json.dumps(fields, indent=1)


@dataclass(frozen=True, slots=True)
class Archive:
    """A backup that has been read through and found whole."""

    manifest: Manifest
    _zip: ZipFile
    _root: str

    def table(self, label: str) -> IO[bytes]:
        return self._zip.open(self._root + table_member(label))

    def upload(self, name: str) -> IO[bytes]:
        return self._zip.open(self._root + UPLOADS + name)


def is_backup(file: Path) -> bool:
    try:
        with ZipFile(file) as contents:
            return _root_of(contents) is not None
    except (OSError, BadZipFile):
        return False


@contextmanager
def opened(file: Path) -> Iterator[Archive]:
    try:
        contents = ZipFile(file)
    except OSError as error:
        raise BackupError(f"{file} cannot be read: {error.strerror}.") from error
    except (BadZipFile, NotImplementedError, UnicodeError) as error:
        raise BackupError(f"{file} is not a Foyer backup, or was cut short.") from error
    with contents:
        try:
            archive = _checked(contents, file)
        except _DAMAGE as error:
            raise BackupError(f"{file} is damaged: {error}. Use another backup.") from error
        yield archive


_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError),  # In the ZIP archive.
    *(ValueError, KeyError, TypeError, AttributeError),  # In the manifest.
)


def _root_of(contents: ZipFile) -> str | None:
    """A backup that a browser unpacked and someone packed again has gained a folder."""
    names = [name for name in contents.namelist() if PurePosixPath(name).name == MANIFEST]
    return min(names, key=len).removesuffix(MANIFEST) if names else None


def _checked(contents: ZipFile, file: Path) -> Archive:
    root = _root_of(contents)
    if root is None:
        raise BackupError(f"{file} is not a Foyer backup: it holds no {MANIFEST}.")
    if member := contents.testzip():
        raise BadZipFile(f"{member} does not match its checksum")
    fields = json.loads(contents.read(root + MANIFEST))
    newer = BackupError(f"{file} is from a newer release of Foyer. Upgrade, then restore it.")
    if fields["format"] > FORMAT:
        raise newer
    manifest = Manifest(
        datetime.fromisoformat(fields["made"]),
        frozenset((app, name) for app, name in fields["migrations"]),
        fields["rows"],
        tuple(fields["uploads"]),
    )
    if manifest.migrations - schema.shipped():
        raise newer
    archive = Archive(manifest, contents, root)
    _check_members(archive)
    return archive


def _check_members(archive: Archive) -> None:
    if not (archive.manifest.rows and archive.manifest.migrations):
        raise ValueError("it lists no tables")
    for label, count in archive.manifest.rows.items():
        with archive.table(label) as lines:
            if sum(1 for _line in lines) != count:
                raise ValueError(f"{label} should have {count} rows")
    for name in archive.manifest.uploads:
        if Path(name).anchor or ".." in Path(name).parts:
            raise ValueError(f"{name} lies outside the uploads")
        archive.upload(name).close()
