"""Runs Foyer as its users do, in a process of its own, for tests and benchmarks."""

import os
import re
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from websockets.sync.client import ClientConnection, connect
from websockets.typing import Origin

MANAGE = [sys.executable, str(Path(__file__).resolve().parents[1] / "manage.py")]
PATIENCE_SECONDS = 600  # The very first start downloads the models.


def manage(data: Path, *arguments: str, **variables: str) -> subprocess.CompletedProcess[str]:
    """Run a command on the data folder `data`, with further environment `variables`."""
    return subprocess.run(
        [*MANAGE, *arguments],
        env=_environment(data, variables),
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
        check=False,
    )


@dataclass(frozen=True)
class Server:
    data: Path
    pid: int
    announcement: str
    log: Path
    variables: dict[str, str] = field(default_factory=dict)

    @property
    def origin(self) -> str:
        """Such as http://127.0.0.1:8000."""
        return re.findall(r"https?://[^/]+", self.announcement)[0]

    @property
    def port(self) -> int:
        return urlsplit(self.origin).port or 80

    @property
    def first_account_link(self) -> str | None:
        return next(iter(re.findall(r"https?://\S+/first-account/\S+", self.announcement)), None)

    def socket(
        self, path: str = "/ws/kiosk/lobby/", origin: str | None = "", **options: Any
    ) -> ClientConnection:
        """Connect with the server's own Origin, unless given another or None."""
        return connect(
            self.origin.replace("http", "ws", 1) + path,
            origin=None if origin is None else Origin(origin or self.origin),
            proxy=None,
            **options,
        )

    def change(self, code: str) -> None:
        """Run Python on the server's data, in another process, with the models imported."""
        result = manage(self.data, "shell", "--command", code, **self.variables)
        assert result.returncode == 0, result.stderr


@contextmanager
def serving(
    folder: Path, port: int = 0, options: Sequence[str] = (), **variables: str
) -> Iterator[Server]:
    """Serve on loopback until the block ends, keeping the data and the log in `folder`."""
    data, log = Path(variables.get("FOYER_DATA", folder / "data")), folder / "server.log"
    with (
        log.open("w") as log_file,
        subprocess.Popen(
            [*MANAGE, "serve", "--port", str(port), *options],
            env=_environment(data, variables),
            stdout=subprocess.PIPE,
            stderr=log_file,
            text=True,
        ) as process,
    ):
        try:
            yield Server(data, process.pid, _await_announcement(process, log), log, variables)
        finally:
            process.terminate()


def without_models(folder: Path) -> dict[str, str]:
    """Variables for a server that has no models and may fetch none. It starts much sooner."""
    return {
        "FOYER_MODELS": str(folder / "models"),
        "HF_HOME": str(folder / "hub"),
        "HF_HUB_OFFLINE": "1",
    }


def _await_announcement(process: subprocess.Popen[str], log: Path) -> str:
    watchdog = threading.Timer(PATIENCE_SECONDS, process.kill)
    watchdog.start()
    announcement = ""
    try:
        for line in process.stdout or ():
            announcement += line
            if line.startswith("Foyer is ready"):
                return announcement
    finally:
        watchdog.cancel()
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")


def _environment(data: Path, variables: dict[str, str]) -> dict[str, str]:
    return {**os.environ, "FOYER_DATA": str(data), **variables}
