import io

import pytest
from PIL import Image
from playwright.sync_api import expect


@pytest.fixture
def staff(admin_page):
    """Takes back what it posted, since other tests share the server."""
    yield admin_page
    for model in ("notice", "look"):
        admin_page.goto(f"/admin/screen/{model}/")
        if admin_page.locator("#action-toggle").count():
            act_on_all(admin_page, "delete_selected")
            admin_page.locator("#content [type=submit]").click()
            admin_page.wait_for_load_state()


def act_on_all(page, action):
    page.locator("#action-toggle").check()
    page.locator("[name=action]").select_option(action)
    with page.expect_navigation():
        page.locator("[name=index]").click()


def post(page, kind, message):
    page.goto("/admin/screen/notice/add/")
    page.get_by_label(f"{kind}:").check()
    page.get_by_label("Message").fill(message)
    with page.expect_navigation():
        page.locator("[name=_save]").click()


def test_notices_appear_and_an_evacuation_takes_the_screen_until_it_ends(kiosk, staff):
    page = kiosk.page
    post(staff, "Notice", "The <b>café</b> closes early.")
    expect(page.locator("#notices")).to_have_text("The <b>café</b> closes early.")
    kiosk.type("where is the library")
    kiosk.tap("Take it with you")
    assert kiosk.barriers() == []

    post(staff, "Evacuation", "")
    evacuation = page.get_by_role("alertdialog")
    expect(evacuation).to_contain_text("nearest exit")
    expect(kiosk.steps).to_have_count(0)
    kiosk.wait_for_prompt("notice-")
    page.keyboard.press("Escape")
    assert kiosk.barriers() == []
    page.reload()
    expect(evacuation).to_be_visible()

    act_on_all(staff, "end_now")
    expect(evacuation).to_be_hidden()
    expect(page.locator("#notices")).to_be_empty()
    kiosk.type("where is the library")
    expect(kiosk.steps.first).to_be_visible()


def test_an_open_page_takes_on_the_logo_and_even_a_pale_colour(kiosk, staff):
    Image.new("RGB", (1200, 600), "teal").save(logo := io.BytesIO(), "JPEG")
    staff.goto("/admin/screen/look/add/")
    staff.get_by_label("Colour:").fill("#ffe066")
    staff.get_by_label("Logo:").set_input_files(
        {"name": "ours.jpg", "mimeType": "image/jpeg", "buffer": logo.getvalue()}
    )
    staff.locator("[name=_save]").click()

    kiosk.wait_until("document.getElementById('logo').naturalWidth === 480")
    kiosk.mute().type("where is the library")
    expect(kiosk.steps.first).to_be_visible()
    expect(kiosk.page.get_by_role("button", name="Send")).not_to_have_css(
        "background-color", "rgb(11, 95, 214)"
    )
    assert kiosk.barriers() == []


def test_a_new_release_is_loaded_only_once_the_visitor_has_gone(unopened_kiosk, server):
    page = unopened_kiosk.mute().page
    page.clock.install()
    kiosk = unopened_kiosk.open(server)
    kiosk.type("where is the library")
    kiosk.place.click()
    kiosk.expect_activity("idle")

    def upgrade(route):
        route.fulfill(json=route.fetch().json() | {"release": "next", "site": "Upgraded"})

    page.route("**/about.json", upgrade, times=1)
    page.clock.run_for("01:02")
    expect(page).to_have_title("Upgraded")
    expect(kiosk.place).to_have_text("Library")
    with page.expect_event("load"):
        page.clock.run_for("00:20")


def test_a_floors_picture_lies_under_its_plan_however_the_map_is_turned(unopened_kiosk, server):
    def face_east(route):
        about = route.fetch().json()
        about["here"]["facing"] = 90
        route.fulfill(json=about)

    def add_picture(route):
        plans = route.fetch().json()
        floor = plans["floors"][0]
        xs, ys = zip(*(at for one in floor["spaces"] for at in one["rings"][0]), strict=True)
        bounds = [min(xs), min(ys), max(xs), max(ys)]
        floor["picture"] = {"id": "a", "bounds": bounds, "url": "/static/favicon.svg"}
        route.fulfill(json=plans)

    page = unopened_kiosk.page
    page.route("**/about.json", face_east)
    page.route("**/map.json", add_picture)
    unopened_kiosk.open(server)
    box = "(element) => element.getBoundingClientRect().toJSON()"
    picture, plan = (page.locator(one).evaluate(box) for one in (".map-picture", ".map-shell"))
    assert picture == pytest.approx(plan, abs=6)
