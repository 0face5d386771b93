"""A visitor at a kiosk and a member of staff in the admin, as a running server meets them."""

import json
from contextlib import contextmanager

import httpx

from tests.kiosk.test_socket import receive, reply, send
from tests.reliability.sample import PASSWORD, USERNAME
from tests.reliability.services import PATIENCE_SECONDS


@contextmanager
def visiting(server, kiosk="lobby", **options):
    with server.socket(f"/ws/kiosk/{kiosk}/", **options) as socket:
        assert receive(socket) == {"type": "ready"}
        yield socket


def ask(socket, text):
    send(socket, "text", text=text)
    return reply(socket)


def finds_the_library(socket):
    return ask(socket, "where is the library")["place"]["name"] == "Library"


def await_notice(updates, message):
    while message not in json.dumps(receive(updates), ensure_ascii=False):
        pass


class Staff:
    def __init__(self, server):
        self.browser = httpx.Client(
            base_url=server.origin, timeout=PATIENCE_SECONDS, trust_env=False
        )
        self.browser.get("/admin/login/")
        assert self.post("/admin/login/", username=USERNAME, password=PASSWORD).is_redirect

    def post(self, path, files=None, **fields):
        token = self.browser.cookies["csrftoken"]
        return self.browser.post(path, data={"csrfmiddlewaretoken": token, **fields}, files=files)

    def add_notice(self, message):
        when = {"starts_0": "2020-01-01", "starts_1": "00:00"}
        return self.post(
            "/admin/screen/notice/add/", site=1, kind="notice", message=message, **when
        )

    def add_building(self, name):
        return self.post("/admin/building/building/add/", site=1, name=name)
