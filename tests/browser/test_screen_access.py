from playwright.sync_api import expect

LAB = "where is the robotics lab"


def test_no_state_has_a_barrier(kiosk, microphone):
    page, barriers = kiosk.mute().page, {}
    page.set_viewport_size({"width": 1024, "height": 768})

    def check(state, shown):
        expect(shown.first).to_be_visible()
        barriers[state] = kiosk.barriers()

    check("idle", page.locator("#shortcuts button"))
    microphone.will_hear_silence()
    kiosk.tap_to_talk()
    check("listening", page.get_by_text("Listening…"))
    kiosk.type("I’m looking for Dr Park")
    check("question", kiosk.choices)
    kiosk.type("where is the library")
    kiosk.steps.first.click()
    check("answer", kiosk.marker("step"))
    kiosk.tap("Take it with you")
    check("code", page.get_by_role("img", name="QR code"))
    kiosk.tap("Done")
    for _ in range(2):
        kiosk.type("flibber jabber")
        kiosk.expect_activity("idle")
    check("not understood", page.locator("#other-ways"))
    page.get_by_role("textbox").fill("lab")
    check("search", kiosk.rows)
    kiosk.tap("A–Z")
    check("list", kiosk.rows)
    kiosk.prefer("Large text", "High contrast")
    kiosk.type("there is a fire")
    check("emergency, large and in high contrast", page.locator("#emergency"))
    kiosk.tap("Accessibility")
    check("settings", page.get_by_role("dialog"))

    assert {state: found for state, found in barriers.items() if found} == {}


def test_lowered_controls_are_all_in_the_lower_half(kiosk):
    kiosk.mute().page.set_viewport_size({"width": 1080, "height": 1920})

    def highest():
        return min(control["top"] for control in kiosk.controls())

    assert highest() < 960
    kiosk.prefer("Lower the controls")
    assert highest() >= 960
    kiosk.type(LAB)
    expect(kiosk.steps.first).to_be_visible()
    assert highest() >= 960
    kiosk.tap("Directory")
    assert highest() >= 960
    kiosk.tap("Search")
    assert highest() >= 960
    kiosk.tap("Accessibility")
    assert highest() >= 960


def test_starting_over_clears_the_visitors_settings(kiosk):
    page = kiosk.mute().page
    look = "['fontSize', 'color'].map((name) => getComputedStyle(document.body)[name])"
    usual = page.evaluate(look)
    kiosk.prefer("Large text", "High contrast")
    kiosk.tap("Accessibility")
    kiosk.tap("Louder")
    expect(page.locator("#volume")).to_have_js_property("value", 0.8)
    kiosk.tap("Done")
    assert not set(usual) & set(page.evaluate(look))

    kiosk.type(LAB)
    kiosk.tap("Start over")
    assert page.evaluate(look) == usual
    expect(page.locator("#volume")).to_have_js_property("value", 0.6)


def test_a_route_can_be_had_by_keyboard_alone(kiosk):
    page = kiosk.mute().page

    def press(name):
        for _ in range(60):
            if page.evaluate(
                "document.activeElement.closest('button')?.innerText ?? ''"
            ).startswith(name):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    press("Directory")
    press("Library")
    expect(page.locator("#answer")).to_be_focused()
    expect(page.locator("#announcement")).to_contain_text(
        kiosk.steps.last.locator("span").last.inner_text()
    )


def test_a_long_press_listens_after_a_tone_and_taps_nothing(kiosk, microphone):
    microphone.will_hear_silence()
    kiosk.label("Library").hover()
    kiosk.page.mouse.down()
    kiosk.expect_activity("listening")
    kiosk.page.mouse.up()
    assert kiosk.sound("tones") == 1
    assert kiosk.sound("isMicrophoneOpen()")
    expect(kiosk.place).to_be_hidden()


def test_a_key_starts_listening_wherever_the_focus_is(kiosk, microphone):
    microphone.will_hear_silence()
    kiosk.page.get_by_role("textbox").click()
    kiosk.page.keyboard.press("F2")
    expect(kiosk.page.get_by_text("Listening…")).to_be_visible()
    assert kiosk.sound("tones") == 1
