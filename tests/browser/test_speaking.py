from playwright.sync_api import expect


def test_a_spoken_request_draws_the_route_and_is_answered_aloud(kiosk, microphone):
    microphone.will_hear("Where's the robotics lab?")
    kiosk.tap_to_talk()

    expect(kiosk.place).to_have_text("Robotics Lab")
    expect(kiosk.floors).to_have_text(["Floor 1", "Floor 2"])
    expect(kiosk.marker("ride")).to_contain_text("to floor 2")
    expect(kiosk.marker("destination", "2")).to_have_text("Robotics Lab")
    expect(kiosk.steps.last).to_contain_text("Robotics Lab")
    assert kiosk.floor("2").evaluate(ROUTE_ENDS_IN_THE_MARKED_ROOM)
    kiosk.wait_until("sound.played > 0")
    assert not kiosk.sound("isMicrophoneOpen()")


ROUTE_ENDS_IN_THE_MARKED_ROOM = """(floor) => {
  const line = floor.querySelector(".map-route-line");
  const end = line.getPointAtLength(line.getTotalLength());
  const room = floor.querySelector("[data-highlight=destination]");
  const point = new DOMPoint(end.x, end.y).matrixTransform(room.getCTM().inverse());
  return room.isPointInFill(point);
}"""


def test_silence_gives_no_route(kiosk, microphone):
    microphone.will_hear_silence()
    kiosk.tap_to_talk()
    kiosk.expect_activity("listening")
    kiosk.tap_to_talk()
    expect(kiosk.notice).to_be_visible()
    expect(kiosk.steps).to_have_count(0)
    assert not kiosk.sound("isMicrophoneOpen()")


def test_after_its_own_question_the_kiosk_listens_again(kiosk, microphone):
    microphone.will_hear("I'm looking for Doctor Park.")
    kiosk.tap_to_talk()
    expect(kiosk.choices).to_have_count(2)
    second = kiosk.choices.last.locator("small").inner_text().split(" · ")[0]
    microphone.will_hear("The second one, please.")

    expect(kiosk.page.locator("#answer")).to_contain_text(second)
    expect(kiosk.steps.first).to_be_visible()
    assert kiosk.sound("tracks.length") == 2
    assert not kiosk.sound("overlapped")


def test_a_typed_question_never_opens_the_microphone(kiosk):
    kiosk.type("I’m looking for Dr Park")
    expect(kiosk.choices).to_have_count(2)
    kiosk.expect_activity("idle")
    assert kiosk.sound("tracks.length") == 0


def test_a_tap_interrupts_the_voice(kiosk):
    kiosk.type("where is the robotics lab")
    kiosk.wait_until("sound.playing > 0")
    kiosk.place.click()
    assert kiosk.page.locator("body").get_attribute("data-activity") == "idle"
    kiosk.wait_until("sound.playing === 0")


def test_without_a_microphone_the_page_says_why_and_typing_works(kiosk):
    kiosk.page.context.clear_permissions()
    kiosk.tap_to_talk()
    expect(kiosk.notice).to_contain_text("microphone")
    kiosk.wait_for_prompt("not_allowed")
    kiosk.type("where is the library")
    expect(kiosk.place).to_have_text("Library")
    expect(kiosk.notice).to_be_hidden()
