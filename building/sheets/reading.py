"""Opens a plan in a process of its own, where no file can hang or exhaust the server."""

import pickle
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

import psutil

from building.importers.draft import BadFile
from building.sheets.sheet import Pages, Sheet
from building.uploads import MEGABYTE, read_upload

MOST_MEGABYTES = 50
MOST_MEMORY_MEGABYTES = 1200
MOST_SECONDS = 30
PACKAGES = Path(__file__).resolve().parents[2]


def read_sheet(stream: IO[bytes], name: str, page: int | None = None) -> Sheet | Pages:
    """`Pages` where a PDF has several and none is chosen."""
    command = [sys.executable, "-m", "building.sheets.worker", str(page or 0)]
    with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as output:
        source.write(read_upload(stream, name, MOST_MEGABYTES))
        source.seek(0)
        with subprocess.Popen(command, stdin=source, stdout=output, cwd=PACKAGES) as worker:
            try:
                _supervise(worker, name)
            finally:
                worker.kill()
        if worker.returncode:
            raise BadFile(f"{name} is damaged.")
        output.seek(0)
        result: Sheet | Pages | str = pickle.load(output)  # noqa: S301 (our own worker wrote it)
    if isinstance(result, str):
        raise BadFile(f"{name} {result}")
    return result


def _supervise(worker: subprocess.Popen[bytes], name: str) -> None:
    deadline = time.monotonic() + MOST_SECONDS
    while worker.poll() is None:
        if time.monotonic() > deadline:
            raise BadFile(f"{name} takes more than {MOST_SECONDS} s to draw. Save it as a PNG.")
        with suppress(psutil.NoSuchProcess):
            if psutil.Process(worker.pid).memory_info().rss > MOST_MEMORY_MEGABYTES * MEGABYTE:
                raise BadFile(f"{name} unpacks to more than {MOST_MEMORY_MEGABYTES} MB.")
        time.sleep(0.02)
