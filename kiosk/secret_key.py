"""The installation's secret key: made on first use, and readable only by its owner."""

import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

KEY_BYTES = 48


def secret_key(data_folder: Path) -> str:
    """Return the key kept in `data_folder`, making the folder and the key where missing."""
    file = data_folder / "secret-key"
    try:
        data_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return _read(file) or _create(file)
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {data_folder} cannot be used: {error.strerror}."
            " Set FOYER_DATA to a folder that you can write to."
        ) from error


def _read(file: Path) -> str:
    return file.read_text().strip() if file.exists() else ""


def _create(file: Path) -> str:
    # Two processes that start together must end up with the same key.
    with FileLock(file.with_name(".secret-key.lock")):
        if not _read(file):
            unfinished = file.with_name(".secret-key.unfinished")
            unfinished.touch(mode=0o600)
            unfinished.write_text(secrets.token_urlsafe(KEY_BYTES))
            unfinished.replace(file)
    return _read(file)
