"""A server with FOYER_HOSTS, from a new screen's code to its revocation."""

import json
from pathlib import PurePosixPath

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.server import serving

PASSWORD = "quiet blue kettle"
SOCKETS = ("/ws/kiosk/lobby/", "/ws/kiosk/lobby/updates/")


@pytest.fixture(scope="module")
def campus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("campus")
    with serving(folder, FOYER_HOSTS="kiosk.test", FOYER_PUBLIC_URL="http://localhost") as server:
        yield server


@pytest.fixture
def staff(browser, campus):
    page = browser.new_page(base_url=campus.origin)
    page.goto(campus.first_account_link)
    for field, value in {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}.items():
        page.fill(f"[name={field}]", value)
    page.get_by_role("button", name="Create account").click()
    page.wait_for_url("/admin/")
    yield page
    page.close()


def open_socket(origin, path, **headers):
    address = origin.replace("http", "ws", 1) + path
    return connect(address, origin=origin, additional_headers=headers, proxy=None)


def is_refused(*socket, **headers):
    try:
        with open_socket(*socket, **headers):
            return False
    except InvalidStatus:
        return True


def check_a_phone_can_open(browser, link):
    phone, statuses = browser.new_page(), set()
    phone.on("response", lambda response: statuses.add(response.status))
    phone.goto(link)
    expect(phone.locator("body")).to_contain_text("Robotics Lab")
    phone.close()
    assert statuses == {200}


def test_a_screen_is_a_kiosk_from_pairing_until_revocation(browser, campus, staff, unopened_kiosk):
    screen = unopened_kiosk.page
    screen.goto(campus.origin)
    code = screen.locator(".pairing-code").inner_text()
    cookie = "{name}={value}".format(**screen.context.cookies()[0])
    assert all(is_refused(campus.origin, path, Cookie=cookie) for path in SOCKETS)
    assert "not paired with the kiosk 'lobby'" in campus.log.read_text()

    staff.goto("/admin/access/pairing/add/")
    staff.get_by_label("Code").fill(code.lower())
    staff.get_by_label("Kiosk:").select_option(index=1)
    staff.get_by_role("button", name="Save", exact=True).click()
    screen.wait_for_url("**/kiosk/*/")
    path = f"/ws{screen.evaluate('location.pathname')}"
    assert is_refused(campus.origin, path)
    assert is_refused(campus.origin, "/ws/kiosk/another/", Cookie=cookie)
    assert "not paired with the kiosk 'another'" in campus.log.read_text()
    assert is_refused(f"http://localhost:{campus.port}", path, Cookie=cookie)
    assert "serves only signed links" in campus.log.read_text()

    with open_socket(campus.origin, path, Cookie=cookie) as socket:
        assert "ready" in socket.recv()
        socket.send(json.dumps({"type": "text", "text": "Where is the robotics lab?"}))
        ticket = PurePosixPath(json.loads(socket.recv())["qr_code"]).stem
        check_a_phone_can_open(browser, f"http://localhost:{campus.port}/route/{ticket}/")
        for _ in range(100):
            if "Online" in staff.request.get(staff.url).text():
                break
            staff.wait_for_timeout(200)
        staff.reload()
        expect(staff.locator("#result_list")).to_contain_text("Online")
        staff.locator("#result_list tbody").get_by_role("link").click()
        staff.get_by_role("link", name="Delete").click()
        staff.get_by_role("button", name="Yes, I’m sure").click()
        with pytest.raises(ConnectionClosed, match="4403"):
            socket.recv(timeout=30)
    expect(screen.locator(".pairing-code")).to_have_text(code)
    assert "Traceback" not in campus.log.read_text()


def test_without_hosts_a_socket_through_a_proxy_is_refused(server):
    assert not is_refused(server.origin, SOCKETS[0])
    assert is_refused(server.origin, SOCKETS[0], **{"X-Forwarded-For": "192.0.2.7"})
    assert "Refused a socket: it came through a proxy" in server.log.read_text()
