import logging
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.core import checks
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, connection
from django.utils import timezone

from kiosk import environment
from kiosk.access.logs import DiscreetFormatter
from kiosk.environment import Https
from tests.server import manage


def sign_in(client, password, **arrival):
    return client.post("/admin/login/", {"username": "admin", "password": password}, **arrival)


def test_guessing_locks_an_account_for_one_address_and_for_a_while(campus, client, admin_user):
    statuses = [sign_in(client, "guess").status_code for _ in range(5)]
    assert statuses == [200, 200, 200, 200, 429]
    refusal = sign_in(client, "password", HTTP_X_FORWARDED_FOR="192.0.2.9")
    assert "Too many wrong passwords" in refusal.text
    assert sign_in(client, "password", REMOTE_ADDR="192.0.2.7").status_code == 302
    client.logout()
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert sign_in(client, "password").status_code == 302


def test_behind_a_proxy_only_its_own_word_on_the_address_counts(campus, client, admin_user):
    campus.HTTPS = Https.PROXY
    for claimed in range(5):
        sign_in(client, "guess", HTTP_X_FORWARDED_FOR=f"198.51.100.{claimed}, 192.0.2.7")
    assert sign_in(client, "password", HTTP_X_FORWARDED_FOR="192.0.2.7").status_code == 429
    assert sign_in(client, "password", HTTP_X_FORWARDED_FOR="192.0.2.8").status_code == 302


def test_code_can_still_authenticate_without_a_request(client, admin_user):
    assert client.login(username="admin", password="password")


@pytest.mark.parametrize("path", ["/", "/admin/login/", "/nowhere", "/static/favicon.svg"])
def test_every_response_forbids_inline_and_foreign_code(client, door, path):
    policy = client.get(path)["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_the_deployment_check_is_clean_under_https(tmp_path):
    variables = {"FOYER_HOSTS": "kiosk.test", "FOYER_HTTPS": "proxy"}
    result = manage(tmp_path, "check", "--deploy", "--fail-level", "WARNING", **variables)
    assert result.returncode == 0, result.stderr


def test_https_must_be_one_of_the_two_kinds(monkeypatch):
    monkeypatch.setenv("FOYER_HTTPS", "yes")
    with pytest.raises(ImproperlyConfigured, match="FOYER_HTTPS must be"):
        environment.https("FOYER_HTTPS")


def findings():
    found = [one for one in checks.run_checks() if one.id.startswith("foyer.")]
    assert all(one.hint for one in found)
    return [one.id.removeprefix("foyer.") for one in found]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, []),
        ({"NETWORK_HOSTS": [], "PUBLIC_URL": None}, ["E001"]),
        ({"HTTPS": None}, ["W001"]),
        ({"PUBLIC_URL": "https://Kiosk.test:8443"}, ["W002"]),
        ({"NETWORK_HOSTS": [], "HTTPS": None}, ["W003"]),
        ({"PUBLIC_URL": "https://go.test/foyer/"}, ["W004"]),
        ({"REDIS_URL": "redis://localhost"}, ["W006"]),
        ({"SPEECH_MODEL": "/no/such/folder"}, ["W007"]),
    ],
)
def test_settings_that_do_not_fit_together_get_a_hint(campus, changes, expected):
    for name, value in {"HTTPS": Https.PROXY, **changes}.items():
        setattr(campus, name, value)
    assert findings() == expected


def test_a_secret_key_that_others_can_read_gets_a_hint(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (tmp_path / "secret-key").touch()
    (tmp_path / "secret-key").chmod(0o644)
    assert findings() == ["W005"]


def test_health_follows_the_database(campus, client, db):
    def fail(*_query):
        raise OperationalError("disk I/O error")

    assert client.get("/healthz").json() == {"status": "ok"}
    with connection.execute_wrapper(fail):
        assert client.get("/healthz").status_code == 503


def logged(message, error=None):
    exc_info = error and (type(error), error, error.__traceback__)
    record = logging.LogRecord("any", logging.ERROR, "", 0, message, (), exc_info)
    return DiscreetFormatter().format(record)


@pytest.mark.parametrize(
    "line",
    [
        "Not Found: /speech/.eJw:hunter2.wav",
        "Gone: /route/hunter2/map.json",
        "Forbidden: /study/hunter2/",
        "Not Found: /kiosk/lobby/codes/hunter2.svg",
        "<WebRequest method=GET uri=/admin/building/person/?q=hunter2 clientproto=HTTP/1.1>",
        "Cannot reach redis://:p@hunter2@cache.test:6379",
        "Cannot fetch 'https://calendar.test/private-hunter2/basic.ics'",
        f"Bad header: Bearer foyer_hunter2{'x' * 36}",
    ],
)
def test_secrets_are_hidden_in_the_log(line):
    assert "hunter2" not in logged(line)
    assert logged(line).startswith(line[:6])


def test_a_fault_is_logged_with_its_place_but_not_with_a_visitors_words():
    words = "where is the fertility clinic"
    with pytest.raises(OSError, match="space") as fault:  # noqa: PT012
        try:
            {}[words]
        except KeyError as error:
            raise OSError("No space left on device") from error
    text = logged("A request could not be answered", fault.value)
    assert "fertility" not in text
    assert all(part in text for part in ("KeyError", __file__, "OSError: No space left"))
