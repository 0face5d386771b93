from playwright.sync_api import expect


def test_staff_set_up_a_study_and_a_participant_records_and_withdraws(
    admin_page, unopened_kiosk, microphone
):
    admin_page.goto("/admin/study/study/add/")
    admin_page.get_by_label("Name:").fill("Spring study")
    admin_page.get_by_label("Sentences for each participant").fill("1")
    admin_page.get_by_label("Sentences to draw").fill("2")
    admin_page.get_by_role("button", name="Save", exact=True).click()
    admin_page.locator("#id_prompts-0-text").fill("You have a book to return.")
    admin_page.locator("#id_prompts-0-rule").select_option("directions")
    link = admin_page.locator(".field-link a").inner_text()
    admin_page.get_by_role("button", name="Save", exact=True).click()
    expect(admin_page.get_by_text("changed successfully")).to_be_visible()

    page = unopened_kiosk.page
    page.goto(link)
    page.get_by_label("I agree to be recorded").check()
    page.get_by_role("button", name="Begin").click()
    microphone.will_hear("Where is the library?")
    for heading, inputs, arguments in (
        ("Ask in your own words", page.mouse, ()),
        ("Read this aloud", page.keyboard, ("Space",)),
    ):
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
        page.wait_for_load_state()
        page.get_by_role("button", name="Hold to talk").hover()
        page.get_by_role("button", name="Hold to talk").focus()
        inputs.down(*arguments)
        expect(page.get_by_role("status")).to_contain_text("Recording.")
        page.wait_for_timeout(1500)
        inputs.up(*arguments)
        page.get_by_role("button", name="Keep it and go on").click()
    expect(page.get_by_role("heading", name="Thank you")).to_be_visible()
    admin_page.goto("/admin/study/recording/")
    expect(admin_page.locator("audio")).to_have_count(2)

    page.get_by_text("Withdraw from the study").click()
    page.get_by_role("button", name="Delete all my recordings").click()
    expect(page.get_by_text("Your recordings have been deleted.")).to_be_visible()
    admin_page.reload()
    expect(admin_page.locator("audio")).to_have_count(0)
