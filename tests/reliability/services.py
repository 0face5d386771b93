"""Real Redis and PostgreSQL servers on loopback, which end with the tests."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg
import redis

PATIENCE_SECONDS = 60


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return result


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Redis:
    def __init__(self, folder):
        self._folder, self._port = folder, _free_port()
        self.url = f"redis://127.0.0.1:{self._port}"
        self.start()

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self._port), "--save", ""]
        self._process = subprocess.Popen(
            ["redis-server", *options], cwd=self._folder, stdout=subprocess.DEVNULL
        )
        eventually(lambda: self.followers() is not None)

    def stop(self):
        self._process.kill()
        self._process.wait()

    def followers(self):
        """How many connections wait for messages. None while Redis is away."""
        try:
            with redis.Redis.from_url(self.url) as client:
                return sum(int(one["sub"]) > 0 for one in client.client_list())
        except redis.ConnectionError:
            return None


class PostgreSQL:
    def __init__(self, folder):
        self._folder, self._port = folder, _free_port()
        # PostgreSQL refuses to run as root.
        self._owner = "postgres" if os.geteuid() == 0 else None
        if self._owner:
            shutil.chown(folder, self._owner)
        self._run("initdb", "--username=foyer", "--auth=trust", "--encoding=UTF8", "--no-sync")
        self.start()

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k '' -F"
        self._run("pg_ctl", "start", "--log", "log", "--options", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--mode", "fast")

    def new_database(self, name):
        server = f"postgresql://foyer@127.0.0.1:{self._port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def _run(self, program, *arguments):
        debians = map(str, Path("/usr/lib/postgresql").glob("*/bin"))
        path = os.pathsep.join([*sorted(debians, reverse=True), os.environ["PATH"]])
        subprocess.run(
            [program, *arguments],
            env={"PATH": path, "PGDATA": str(self._folder / "data")},
            cwd=self._folder,
            user=self._owner,
            stdout=subprocess.DEVNULL,
            check=True,
        )


@contextmanager
def postgresql():
    # Not under pytest's folder, which PostgreSQL's own user may not enter.
    with tempfile.TemporaryDirectory(prefix="foyer-postgresql-") as folder:
        server = PostgreSQL(Path(folder))
        try:
            yield server
        finally:
            server.stop()
