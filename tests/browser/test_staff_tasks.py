"""Hours, calendars, roles and undo, as staff use them. Each test leaves the demo as it was."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import STAFF_PASSWORD
from tests.timetable.calendars import calendar, publishing, soon


def reply_to(server, text):
    with server.socket() as socket:
        socket.recv()
        socket.send(json.dumps({"type": "text", "text": text}))
        return json.loads(socket.recv())["reply"]


def save(page):
    page.get_by_role("button", name="Save", exact=True).click()


def delete(page, name):
    page.locator("#result_list").get_by_role("link", name=name).click()
    page.get_by_role("link", name="Delete", exact=True).click()
    page.get_by_role("button", name="Yes, I’m sure").click()
    expect(page.locator(".messagelist")).to_contain_text("deleted")


def undo(page, summary):
    page.goto("/admin/staff/change/")
    page.get_by_role("link", name=summary).first.click()
    page.get_by_role("button", name="Undo this change").click()
    expect(page.locator(".messagelist")).to_contain_text("back as it was")


@pytest.fixture(scope="module")
def hire(admin_page, browser, server):
    """Makes an account with a role, and signs in with it."""
    pages = []

    def hire(username, role):
        admin_page.goto("/admin/auth/user/add/")
        admin_page.get_by_label("Username").fill(username)
        admin_page.get_by_label("Password:").fill(STAFF_PASSWORD)
        admin_page.get_by_label("Password confirmation").fill(STAFF_PASSWORD)
        admin_page.get_by_role("checkbox", name=role).check()
        save(admin_page)
        expect(admin_page.locator(".messagelist")).to_contain_text("added")
        pages.append(page := browser.new_page(base_url=server.origin))
        page.goto("/admin/")
        page.get_by_label("Username").fill(username)
        page.get_by_label("Password").fill(STAFF_PASSWORD)
        page.get_by_role("button", name="Log in").click()
        page.wait_for_url("/admin/")
        return page

    yield hire
    for page in pages:
        page.close()


@pytest.fixture(scope="module")
def editor(hire):
    return hire("edith", "Directory editors")


def test_a_holiday_is_told_to_visitors_until_it_is_undone(editor, server):
    today, question = datetime.now(UTC).date(), "is the cafe open tomorrow"
    editor.goto("/admin/timetable/holiday/add/")
    editor.get_by_label("Name").fill("Founders Week")
    editor.get_by_label("First day").fill(str(today - timedelta(days=1)))
    editor.get_by_label("Last day").fill(str(today + timedelta(days=4)))
    save(editor)
    expect(editor.locator("#result_list")).to_contain_text("The whole site")
    assert "closed tomorrow for Founders Week" in reply_to(server, question)
    undo(editor, "Added holiday “Founders Week”")
    assert "Founders Week" not in reply_to(server, question)


def test_a_calendar_file_gives_events_but_no_private_ones(editor, server):
    content = calendar(
        soon("Origami Workshop", "LOCATION:Room 201"),
        soon("Pottery Class", "LOCATION:The old boathouse"),
        soon("Disciplinary Hearing", "LOCATION:Room 201", "CLASS:PRIVATE"),
    )
    editor.goto("/admin/timetable/feed/add/")
    editor.get_by_label("Name").fill("Workshops")
    for buffer, shown in ((b"<html>", "not an iCalendar file"), (content, "old boathouse")):
        file = {"name": "workshops.ics", "mimeType": "text/calendar", "buffer": buffer}
        editor.get_by_label("Or a file").set_input_files(file)
        save(editor)
        expect(editor.get_by_text(shown)).to_be_visible()
    assert "201" in reply_to(server, "where is the origami workshop")
    assert "201" not in reply_to(server, "where is the disciplinary hearing")
    delete(editor, "Workshops")
    assert "Origami" not in reply_to(server, "where is the origami workshop")


def test_a_feed_on_this_machine_is_refused_with_the_way_to_allow_it(editor):
    with publishing() as publisher:
        editor.goto("/admin/timetable/feed/add/")
        editor.get_by_label("Name").fill("Intranet")
        editor.get_by_label("Address").fill(f"http://127.0.0.1:{publisher.server_port}/a.ics")
        save(editor)
        expect(editor.locator("#result_list")).to_contain_text("FOYER_FEED_HOSTS")
        assert publisher.requests == []
    delete(editor, "Intranet")


def test_a_deletion_names_who_made_it_and_is_undone(editor, admin_page, server):
    editor.goto("/admin/building/person/")
    name = editor.locator("#result_list tbody th").first.inner_text()
    before = reply_to(server, f"where is {name}")
    delete(editor, name)
    assert reply_to(server, f"where is {name}") != before
    admin_page.goto("/admin/staff/change/")
    expect(admin_page.locator("#result_list tbody tr").first).to_contain_text("edith")
    undo(admin_page, f"Deleted person “{name}”")
    assert reply_to(server, f"where is {name}") == before


def test_an_unlisted_person_is_not_told_of(editor, server):
    editor.goto("/admin/building/person/")
    link = editor.locator("#result_list tbody th a").first
    name = link.inner_text()
    link.click()
    editor.get_by_label("Listed").uncheck()
    save(editor)
    expect(editor.locator(".messagelist")).to_contain_text("changed")
    assert name not in reply_to(server, f"where is {name}")
    undo(editor, f"Changed person “{name}”")
    assert name in reply_to(server, f"where is {name}")


def test_each_role_meets_its_limits(hire, editor):
    desk, administrator = hire("desmond", "Front desk"), hire("amal", "Administrators")
    allowed = {
        "screen/notice/add/": {desk, editor, administrator},
        "building/closure/add/": {desk, editor, administrator},
        "desk/missedrequest/": {desk, editor, administrator},
        "building/place/add/": {editor, administrator},
        "kiosk/grammar/add/": {administrator},
        "auth/user/add/": {administrator},
    }
    for path, pages in allowed.items():
        for page in (desk, editor, administrator):
            assert page.request.get(f"/admin/{path}").status == (200 if page in pages else 403)
    administrator.goto("/admin/auth/user/")
    administrator.get_by_role("link", name="ada", exact=True).click()
    expect(administrator.get_by_role("heading", name="View user")).to_be_visible()
