import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from kiosk import environment
from kiosk.secret_key import secret_key
from tests.server import manage


def test_host_names_are_split_at_commas_and_spaces(monkeypatch):
    monkeypatch.setenv("FOYER_HOSTS", "Kiosk.example.org, 192.0.2.7 [2001:db8::1]")
    names = environment.host_names("FOYER_HOSTS")
    assert names == ["kiosk.example.org", "192.0.2.7", "[2001:db8::1]"]


@pytest.mark.parametrize("value", ["*", ".example.org", "https://example.org", "example.org:80"])
def test_only_plain_host_names_are_accepted(monkeypatch, value):
    monkeypatch.setenv("FOYER_HOSTS", value)
    with pytest.raises(ImproperlyConfigured, match="FOYER_HOSTS"):
        environment.host_names("FOYER_HOSTS")


def test_a_database_address_selects_postgresql(monkeypatch):
    monkeypatch.setenv("FOYER_DATABASE_URL", "postgres://foyer:secret@localhost:5433/kiosks")
    database = environment.postgresql("FOYER_DATABASE_URL")
    assert database["ENGINE"].endswith("postgresql")
    assert (database["NAME"], database["PORT"]) == ("kiosks", 5433)


@pytest.mark.parametrize(
    "value",
    [
        "mysql://me:hunter2@localhost/db",
        "postgres://me:hunter2@localhost:port/db",
        "postgres://me:hunter2@localhost",
    ],
)
def test_a_bad_database_address_is_refused_without_showing_its_password(monkeypatch, value):
    monkeypatch.setenv("FOYER_DATABASE_URL", value)
    with pytest.raises(ImproperlyConfigured, match="FOYER_DATABASE_URL") as refusal:
        environment.postgresql("FOYER_DATABASE_URL")
    assert "hunter2" not in str(refusal.value)


def test_a_file_is_not_a_data_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("FOYER_DATA", __file__)
    with pytest.raises(ImproperlyConfigured, match="FOYER_DATA must be a folder"):
        environment.folder("FOYER_DATA", tmp_path)


def test_the_secret_key_is_made_once_and_only_its_owner_can_read_it(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        keys = set(pool.map(secret_key, [tmp_path / "data"] * 4))
    assert len(keys) == 1
    assert secret_key(tmp_path / "other") not in keys
    assert stat.S_IMODE((tmp_path / "data" / "secret-key").stat().st_mode) == 0o600


@pytest.mark.django_db
def test_sqlite_lets_readers_work_beside_a_writer():
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA journal_mode").fetchone() == ("wal",)


@pytest.mark.parametrize(
    ("arguments", "variables", "message"),
    [
        (["check"], {"FOYER_REDIS_URL": "localhost"}, "FOYER_REDIS_URL must be an address"),
        (["load_demo"], {}, "Run the migrate command first"),
    ],
)
def test_a_command_that_cannot_work_says_why(tmp_path, arguments, variables, message):
    result = manage(tmp_path, *arguments, **variables)
    assert result.returncode != 0
    assert message in result.stderr
    assert "Traceback" not in result.stderr
