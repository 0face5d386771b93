import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.kiosk_page import KioskPage, Microphone

PATIENCE_MS = 30_000
STAFF_PASSWORD = "tall green door"

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def microphone(tmp_path_factory):
    return Microphone(tmp_path_factory.mktemp("microphone") / "sound.wav")


# Playwright runs an event loop, which must be gone before other packages' tests start theirs.
@pytest.fixture(scope="package")
def browser(microphone):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=[
                "--use-fake-device-for-media-stream",
                f"--use-file-for-fake-audio-capture={microphone.file}%noloop",
            ],
        )


@pytest.fixture
def unopened_kiosk(browser):
    """Fails the test if the page throws or breaks the content security policy."""
    context = browser.new_context(
        viewport={"width": 1280, "height": 720}, permissions=["microphone"]
    )
    kiosk = KioskPage(context.new_page())
    yield kiosk
    context.close()
    assert kiosk.errors == []


@pytest.fixture
def kiosk(unopened_kiosk, server):
    return unopened_kiosk.open(server)


@pytest.fixture(scope="package")
def admin_page(browser, server):
    """The admin, signed in as a superuser."""
    server.change(
        "ada = User.objects.filter(username='ada').first() or User.objects.create_superuser('ada');"
        f" ada.set_password({STAFF_PASSWORD!r}); ada.save()"
    )
    page = browser.new_page(base_url=server.origin)
    page.goto("/admin/")
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password").fill(STAFF_PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.wait_for_url("/admin/")
    return page
