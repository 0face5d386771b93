"""The kiosk's screen and microphone, in a visitor's terms."""

import io
import wave
from dataclasses import dataclass
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Locator, Page, expect

from tests.server import Server
from tests.sounds import said_as_wav

# A test cannot hear, so it watches the microphone being opened and sounds being played.
WATCH_THE_SOUND = """
window.sound = { tracks: [], playing: 0, played: 0, tones: 0, overlapped: false };
sound.isMicrophoneOpen = () => sound.tracks.some((track) => track.readyState === "live");

const open = MediaDevices.prototype.getUserMedia;
MediaDevices.prototype.getUserMedia = async function (constraints) {
  const stream = await open.call(this, constraints);
  sound.tracks.push(...stream.getTracks());
  return stream;
};

const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
  sound.overlapped ||= sound.isMicrophoneOpen() || sound.playing > 0;
  sound.playing += 1;
  sound.played += 1;
  this.addEventListener("ended", () => { sound.playing -= 1; });
  start.call(this, when);
};

const startTone = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function () {
  sound.tones += 1;
  startTone.call(this);
};
"""

WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# Preloading would make axe add style elements of its own, which the page forbids.
AXE_OPTIONS = {"runOnly": WCAG_AA, "resultTypes": ["violations"], "preload": False}
CONTROLS = """() => [...document.querySelectorAll("button, input, a")]
  .filter((control) => control.checkVisibility({ visibilityProperty: true }))
  .map((control) => ({
    name: control.ariaLabel ?? control.innerText,
    ...control.getBoundingClientRect().toJSON(),
  }))"""


@dataclass(frozen=True)
class Microphone:
    """Chromium plays this file from its start each time that a page opens the microphone."""

    file: Path

    def will_hear(self, words: str) -> None:
        with wave.open(io.BytesIO(said_as_wav(words))) as speech:
            self._write(speech.readframes(speech.getnframes()), speech.getframerate())

    def will_hear_silence(self) -> None:
        self._write(b"", 16_000)

    def _write(self, samples: bytes, rate: int) -> None:
        pause = bytes(2 * (rate // 4))
        with wave.open(str(self.file), "wb") as file:
            file.setparams((1, 2, rate, 0, "NONE", ""))
            file.writeframes(pause + samples + pause)


class KioskPage:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.place = page.locator("#place")
        self.notice = page.locator("#notice")
        self.choices = page.locator("#choices").get_by_role("button")
        self.steps = page.get_by_role("list", name="Steps").get_by_role("button")
        self.step_free = page.get_by_role("switch", name="Step-free")
        self.floors = page.locator(".map-title")
        self.rows = page.locator("#found").get_by_role("button")
        self.errors: list[str] = []
        self.fetched: list[str] = []
        page.on("request", lambda request: self.fetched.append(request.url))
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("console", lambda message: self._note_violation(message.text))
        page.add_init_script(WATCH_THE_SOUND)

    def open(self, server: Server) -> "KioskPage":
        self.page.goto(server.origin)
        expect(self.page.locator("body")).to_have_attribute("data-connected", "true")
        expect(self.marker("here")).to_be_visible()
        return self

    def mute(self) -> "KioskPage":
        """As on a server with no voice. It spares the processor where a test does not listen."""
        self.page.route("**/speech/*", lambda route: route.fulfill(status=204))
        return self

    def tap(self, name: str) -> None:
        self.page.get_by_role("button", name=name, exact=True).click()

    def prefer(self, *names: str) -> None:
        self.tap("Accessibility")
        for name in names:
            self.page.get_by_role("switch", name=name).click()
        self.tap("Done")

    def controls(self) -> list[dict]:
        return self.page.evaluate(CONTROLS)

    def barriers(self) -> list[str]:
        """What axe finds, and controls that are too small for a finger."""
        found = Axe().run(self.page, options=AXE_OPTIONS)
        small = [one for one in self.controls() if min(one["width"], one["height"]) < 43.9]
        return [f"too small: {one['name']}" for one in small] + [
            f"{violation['id']}: {node['html']} {node['failureSummary']}"
            for violation in found.response["violations"]
            for node in violation["nodes"]
        ]

    def wait_for_prompt(self, name: str) -> None:
        """Until the page has asked for its sound, and something has been played since."""
        self.wait_until(f"performance.getEntries().some((one) => one.name.includes('/say/{name}'))")
        self.wait_until("sound.playing > 0")

    def tap_to_talk(self) -> None:
        self.page.locator("#talk").click()

    def type(self, text: str) -> None:
        self.page.get_by_role("textbox").fill(text)
        self.page.get_by_role("button", name="Send").click()

    def expect_activity(self, activity: str) -> None:
        expect(self.page.locator("body")).to_have_attribute("data-activity", activity)

    def floor(self, label: str) -> Locator:
        return self.page.locator(f'.map-floor[data-floor="{label}"]')

    def marker(self, kind: str, floor: str = "1") -> Locator:
        return self.floor(floor).locator(f'[data-marker="{kind}"]')

    def label(self, name: str) -> Locator:
        return self.page.locator(".map-label", has_text=name)

    def sound(self, expression: str) -> object:
        return self.page.evaluate(f"sound.{expression}")

    def wait_until(self, condition: str) -> None:
        self.page.wait_for_function(f"() => {condition}")

    def _note_violation(self, message: str) -> None:
        if "Content Security Policy" in message:
            self.errors.append(message)
