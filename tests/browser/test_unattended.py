from playwright.sync_api import expect

from tests.server import serving


def test_the_printed_link_is_dead_once_there_is_a_staff_account(admin_page, server):
    expect(admin_page.locator("#user-tools")).to_contain_text("ada")
    assert admin_page.goto(server.first_account_link).status == 403


def test_a_room_renamed_in_the_admin_is_found_on_a_page_that_stayed_open(kiosk, admin_page):
    expect(kiosk.label("Maker")).to_be_visible()
    admin_page.goto("/admin/building/place/?q=Maker+Workshop")
    admin_page.locator("#result_list tbody a").first.click()
    admin_page.locator("#id_name").fill("Zeppelin Hangar")
    admin_page.get_by_role("button", name="Save", exact=True).first.click()

    expect(kiosk.label("Zeppelin")).to_be_visible()
    kiosk.type("where is the zeppelin hangar")
    expect(kiosk.place).to_have_text("Zeppelin Hangar")
    expect(kiosk.marker("destination")).to_be_visible()


def test_the_screen_warns_and_then_clears_itself(unopened_kiosk, server):
    page = unopened_kiosk.page
    page.clock.install()
    kiosk = unopened_kiosk.open(server)
    kiosk.type("where is the library")
    kiosk.place.click()

    page.clock.run_for("01:01")
    expect(page.get_by_role("dialog")).to_contain_text("cleared in")
    assert any("/say/still_there" in address for address in kiosk.fetched)
    assert kiosk.barriers() == []
    page.get_by_role("button", name="Keep this screen").click()
    page.clock.run_for("00:50")
    expect(kiosk.place).to_have_text("Library")

    page.clock.run_for("00:35")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(kiosk.place).to_be_hidden()


def test_the_page_outlives_a_restart_and_keeps_routes_step_free(unopened_kiosk, tmp_path):
    with serving(tmp_path) as server:
        kiosk = unopened_kiosk.open(server)
        kiosk.step_free.click()
        kiosk.expect_activity("speaking")
    reconnecting = kiosk.page.get_by_text("Reconnecting")
    expect(reconnecting).to_be_visible()

    with serving(tmp_path, server.port):
        expect(reconnecting).to_be_hidden()
        kiosk.type("where is the robotics lab")
        expect(kiosk.marker("ride")).to_have_text("Lift to floor 2")
