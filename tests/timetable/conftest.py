import socket

import pytest

from tests.timetable.calendars import publishing


@pytest.fixture
def publisher(monkeypatch):
    """Every name leads to this server on loopback, and nothing else can be connected to."""
    connect = socket.socket.connect
    with publishing() as server:
        server.lookups = []
        server.url = lambda path, host="calendar.test": f"http://{host}:{server.server_port}{path}"

        def resolve(host, *_, **__):
            server.lookups.append(host)
            return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", ("127.0.0.1", 0))]

        def connect_here_only(self, address):
            assert address == server.server_address
            connect(self, address)

        monkeypatch.setattr(socket, "getaddrinfo", resolve)
        monkeypatch.setattr(socket.socket, "connect", connect_here_only)
        yield server
