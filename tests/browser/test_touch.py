from itertools import combinations

import pytest
from playwright.sync_api import expect

BOXES = "(elements) => elements.map((element) => element.getBoundingClientRect().toJSON())"


def overlap(a, b):
    across = a["left"] < b["right"] and b["left"] < a["right"]
    return across and a["top"] < b["bottom"] - 3 and b["top"] < a["bottom"] - 3


def test_a_choice_is_a_button(kiosk):
    kiosk.type("I’m looking for Dr Park")
    expect(kiosk.choices).to_have_count(2)
    room = kiosk.choices.last.locator("small").inner_text().split(" · ")[0]
    kiosk.choices.last.click()
    expect(kiosk.choices).to_have_count(0)
    expect(kiosk.page.locator("#answer")).to_contain_text(room)


def test_every_example_leads_somewhere(kiosk):
    for example in kiosk.page.locator("#examples button").all():
        example.click()
        expect(kiosk.steps.first).to_be_visible()
        kiosk.page.get_by_role("button", name="Start over").click()


def test_a_room_on_another_floor_can_be_tapped(kiosk):
    kiosk.page.get_by_role("button", name="Floor 2").click()
    kiosk.label("Robotics").locator("text").first.click()
    expect(kiosk.place).to_have_text("Robotics Lab")


def test_a_tapped_step_is_shown_on_its_floor(kiosk):
    kiosk.type("where is the robotics lab")
    kiosk.steps.last.click()
    expect(kiosk.marker("step", "2")).to_have_text(str(kiosk.steps.count()))
    expect(kiosk.marker("step", "1")).to_have_count(0)


def test_step_free_is_one_tap_and_lasts_for_one_visitor(kiosk):
    kiosk.type("where is the robotics lab")
    expect(kiosk.marker("ride")).to_have_text("Stairs to floor 2")
    kiosk.step_free.click()
    expect(kiosk.marker("ride")).to_have_text("Lift to floor 2")

    kiosk.page.get_by_role("button", name="Start over").click()
    expect(kiosk.step_free).not_to_be_checked()
    kiosk.type("where is the robotics lab")
    expect(kiosk.marker("ride")).to_have_text("Stairs to floor 2")


def test_a_call_for_help_shows_the_emergency_message(kiosk):
    kiosk.type("there is a fire")
    expect(kiosk.page.get_by_role("alert").get_by_role("heading")).to_have_text("Emergency")


def test_what_a_visitor_types_is_never_markup(kiosk):
    kiosk.type("<img src=x>")
    expect(kiosk.page.locator("#heard")).to_contain_text("<img src=x>")


@pytest.mark.parametrize(("width", "height"), [(1080, 1920), (1920, 1080), (1024, 768)])
def test_the_whole_route_is_in_view_and_no_label_hides_another(kiosk, width, height):
    kiosk.page.set_viewport_size({"width": width, "height": height})
    kiosk.type("where is the robotics lab")
    for kind, floor in [("here", "1"), ("ride", "1"), ("landing", "2"), ("destination", "2")]:
        expect(kiosk.marker(kind, floor)).to_be_in_viewport(ratio=0.9)
    boxes = kiosk.page.locator(".map-label, .map-caption").evaluate_all(BOXES)
    assert len(boxes) > 10
    assert not any(overlap(a, b) for a, b in combinations(boxes, 2))


def test_up_is_the_way_that_the_visitor_faces(unopened_kiosk, server):
    def face_south(route):
        about = route.fetch().json()
        about["here"]["facing"] = 180
        route.fulfill(json=about)

    unopened_kiosk.page.route("**/about.json", face_south)
    kiosk = unopened_kiosk.open(server)
    here, library = kiosk.marker("here").bounding_box(), kiosk.label("Library").bounding_box()
    # The library is to the north-east of the demo's kiosk: now behind, and to the left.
    assert library["y"] > here["y"]
    assert library["x"] < here["x"]


def test_the_map_zooms_and_a_drag_chooses_no_room(kiosk):
    room = kiosk.page.locator(".map-space[data-place]").first
    before = room.bounding_box()
    kiosk.label("First Aid").hover()
    kiosk.page.mouse.wheel(0, -300)
    kiosk.page.mouse.down()
    kiosk.page.mouse.move(900, 300, steps=3)
    kiosk.page.mouse.up()
    kiosk.page.evaluate("new Promise(requestAnimationFrame)")
    assert room.bounding_box()["width"] > before["width"]
    kiosk.expect_activity("idle")
    expect(kiosk.place).to_be_hidden()
