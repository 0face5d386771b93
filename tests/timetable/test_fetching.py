import socket
import time
from types import SimpleNamespace

import psutil
import pytest

from building.timetable import limits
from building.timetable.addresses import is_public, permitted_addresses
from building.timetable.errors import CalendarError
from building.timetable.fetch import fetch

ALLOWED = ["calendar.test"]
NOT_PUBLIC = (
    "127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1",
    "224.0.0.1", "::", "::1", "fe80::1", "fd00::1", "fec0::1", "::ffff:127.0.0.1", "::127.0.0.1",
    "64:ff9b::10.0.0.1", "2002:a00:1::",
)  # fmt: skip


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_what_is_not_public(address):
    assert not is_public(address)


def test_this_machines_own_address_is_not_public(monkeypatch):
    assert is_public("11.2.3.4")
    assert is_public("2600::1")
    monkeypatch.setattr(
        psutil, "net_if_addrs", lambda: {"a": [SimpleNamespace(address="11.2.3.4")]}
    )
    assert not is_public("11.2.3.4")


def test_one_private_address_among_public_ones_refuses_the_name(monkeypatch):
    found = [(0, 0, 0, "", (address, 0)) for address in ("11.2.3.4", "127.0.0.1")]
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: found)
    with pytest.raises(CalendarError, match="private network"):
        permitted_addresses("mixed.test", [])


@pytest.mark.parametrize("host", ["other.test", "localhost", "127.0.0.1"])
def test_this_machine_is_refused_before_any_connection(publisher, host):
    with pytest.raises(CalendarError, match="FOYER_FEED_HOSTS"):
        fetch(publisher.url("/a", host), ALLOWED)
    assert publisher.requests == []


def test_the_address_that_was_checked_is_the_one_connected_to(publisher):
    publisher.pages["/a"] = b"calendar"
    assert fetch(publisher.url("/a"), ALLOWED) == b"calendar"
    assert publisher.lookups == ["calendar.test"]
    assert publisher.requests == [(f"calendar.test:{publisher.server_port}", "/a")]


def test_each_redirect_is_checked(publisher):
    publisher.pages |= {"/a": "/b", "/b": b"calendar", "/c": publisher.url("/b", "other.test")}
    with pytest.raises(CalendarError, match=r"other\.test is on this computer"):
        fetch(publisher.url("/c"), ALLOWED)
    assert [path for _, path in publisher.requests] == ["/c"]
    assert fetch(publisher.url("/a"), ALLOWED) == b"calendar"


def endless(out):
    out.write(b"HTTP/1.0 200 OK\r\n\r\n")
    while True:
        out.write(bytes(65536))


def dripping(out):
    out.write(b"HTTP/1.0 200 OK\r\nX-Slow: ")
    while True:
        out.write(b"a")
        time.sleep(0.02)


@pytest.mark.parametrize(
    ("page", "message"),
    [
        (None, "404 Not Found"),
        ("/a", "redirects more than"),
        ("ftp://calendar.test/a", "not a web address"),
        (endless, "larger than 10 MB"),
        (lambda out: None, "broke off"),
    ],
)
def test_a_failure_names_its_cause(publisher, page, message):
    publisher.pages["/a"] = page
    with pytest.raises(CalendarError, match=message):
        fetch(publisher.url("/a"), ALLOWED)


def test_a_server_that_drips_is_given_up_on(publisher, monkeypatch):
    monkeypatch.setattr(limits, "FETCH_SECONDS", 0.3)
    publisher.pages["/a"] = dripping
    with pytest.raises(CalendarError, match="took over"):
        fetch(publisher.url("/a"), ALLOWED)
