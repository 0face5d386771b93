"""Keeps each pretrained model in a folder of its own, which is either whole or absent."""

import shutil
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock


class ModelUnavailableError(Exception):
    """A model is not on this computer and could not be fetched."""


def ensure_model(folder: Path, make: Callable[[Path], None]) -> Path:
    """Return `folder`, first having `make` fill it if it does not exist yet."""
    if folder.is_dir():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    unfinished = folder.with_name(f".{folder.name}.unfinished")
    with FileLock(folder.with_name(f".{folder.name}.lock")):
        if folder.is_dir():
            return folder
        print(f"Fetching the model {folder.name}", file=sys.stderr)
        shutil.rmtree(unfinished, ignore_errors=True)
        unfinished.mkdir()
        try:
            make(unfinished)
            unfinished.rename(folder)
        except DownloadError as error:
            raise ModelUnavailableError(
                f"The model {folder.name} is not in {folder.parent} and could not be downloaded"
                f" ({error}). Connect to the internet and start again, or copy the folder"
                f" {folder.name} there from another computer."
            ) from error
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)
    return folder


class DownloadError(Exception):
    """The model hub could not be reached, or does not have a file."""


def download(repository: str, files: Iterable[str], into: Path) -> None:
    """Fetch files from huggingface.co, with a progress bar, side by side into one folder."""
    from huggingface_hub import hf_hub_download  # Slow to import, and needed only once.

    scratch = into / "download"
    for file in files:
        try:
            fetched = hf_hub_download(repository, file, local_dir=scratch)
        except Exception as error:  # The hub's client has no common base for its network errors.
            raise DownloadError(f"{repository}: {type(error).__name__}") from error
        Path(fetched).rename(into / Path(file).name)
    shutil.rmtree(scratch)
