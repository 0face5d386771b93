"""The page in Chromium on the Dresden building: painting, panning, notices, and memory.

python -m benchmarks.screen [--routes N] [--visits N]
"""

import argparse
import random
import shutil
import statistics
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import CDPSession, Page, sync_playwright

from benchmarks.common import SHARED, print_table
from tests.server import Server, manage, serving

DRESDEN = SHARED / "buildings" / "osm-dresden-apb" / "APBorig.osm"
NOTICES = 5

PLACE_A_KIOSK = """
from building.drawing import site_map
site = Site.objects.get(is_demo=False)
floor = site_map(site.pk).floors[0]
x, y = next(place.point for place in floor.places if place.name == "Foyer")
Kiosk.objects.create(site=site, name="Foyer", slug="foyer", floor_id=floor.id, x=x, y=y, facing=20)
"""
POST_NOTICES = f"""
import time
for _ in range({NOTICES}):
    Notice.objects.create(site=Site.objects.get(is_demo=False), message=str(time.time()))
    time.sleep(0.7)
"""

# A task that is queued from an animation frame runs once that frame has been painted.
INSTRUMENTS = """
window.painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    this.addEventListener("message", ({ data, timeStamp }) => {
      if (data.startsWith('{"type": "answer"')) window.onAnswer(timeStamp);
    });
  }
};
window.request = (text) => new Promise((resolve) => {
  window.onAnswer = resolve;
  document.getElementById("request").value = text;
  document.getElementById("type").requestSubmit();
});
window.tap = (selector) => document.querySelector(selector)?.click();
"""
TIME_A_ROUTE = """async (text) => {
  tap("#start-over");
  await painted();
  const arrived = await request(text);
  await painted();
  return document.querySelector(".map-route-line") && performance.now() - arrived;
}"""
VISIT = """async (texts) => {
  for (const text of texts) {
    tap("#browse");
    await request(text);
    tap(".step");
    await painted();
    tap("#start-over");
  }
}"""
# Dresden's floors side by side, one of them twice, as one floor of over 400 rooms.
TIME_PANNING = """async () => {
  const { SiteMap } = await import("/static/js/map/index.js");
  const { floors } = await (await fetch("map.json")).json();
  const parts = [...floors, floors[1]].map((floor, index) =>
    JSON.parse(JSON.stringify(floor), (_, value) =>
      value?.length === 2 && typeof value[0] === "number"
        ? [value[0] + 130 * (index % 2), value[1] + 130 * (index >> 1)] : value));
  const floor = { ...floors[0] };
  for (const key of ["spaces", "doors", "places", "walls"]) {
    floor[key] = parts.flatMap((part) => part[key]);
  }
  const container = document.getElementById("map");
  new SiteMap(container, { floors: [floor] }, { hasControls: true }).browse();
  tap(".map-zoom button:last-child");
  const times = [];
  for (let frame = 0; frame < 120; frame++) {
    const [started, key] = [performance.now(), frame % 8 < 4 ? "ArrowUp" : "ArrowDown"];
    container.querySelector(".map-view").dispatchEvent(new KeyboardEvent("keydown", { key }));
    await painted();
    times.push(performance.now() - started);
  }
  return [floor.spaces.filter(({ kind }) => kind === "room").length, times];
}"""
WATCH_NOTICES = """() => {
  const strip = document.getElementById("notices");
  window.delays = [];
  const note = () => delays.push(Date.now() - 1000 * strip.lastChild.textContent);
  new MutationObserver(note).observe(strip, { childList: true });
}"""


def spread(name: str, times: Sequence[float]) -> list[object]:
    slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
    return [name, len(times), *(f"{ms:.0f}" for ms in (statistics.median(times), slow, max(times)))]


def memory(session: CDPSession, visits: int) -> list[object]:
    for _ in range(2):
        session.send("HeapProfiler.collectGarbage")
    heap, counts = session.send("Runtime.getHeapUsage"), session.send("Memory.getDOMCounters")
    return [visits, f"{heap['usedSize'] / 2**20:.2f}", counts["nodes"], counts["jsEventListeners"]]


def measure(page: Page, server: Server, routes: int, visits: int) -> None:
    places = page.evaluate("fetch('directory.json').then((response) => response.json())")["places"]
    numbers = [number for row in places if (number := row["place"]["number"])]
    requests = [f"room {one}" for one in random.Random(1).choices(numbers, k=routes + visits)]

    painting = list(filter(None, (page.evaluate(TIME_A_ROUTE, one) for one in requests[:routes])))
    session, batch, samples = page.context.new_cdp_session(page), max(visits // 5, 1), []
    for done in range(0, visits, batch):
        page.evaluate(VISIT, requests[routes + done :][:batch])
        samples.append(memory(session, min(done + batch, visits)))
    rooms, panning = page.evaluate(TIME_PANNING)
    page.evaluate(WATCH_NOTICES)
    server.change(POST_NOTICES)
    time.sleep(1)

    print_table(
        ["Milliseconds", "Samples", "Median", "95th percentile", "Slowest"],
        [
            spread("From the answer frame to the painted route", painting),
            spread(f"One frame of panning over {rooms} rooms", panning),
            spread("From another process's notice to the page", page.evaluate("delays")),
        ],
    )
    print_table(["Visits", "JavaScript heap, MB", "DOM nodes", "Listeners"], samples)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--routes", type=int, default=40)
    parser.add_argument("--visits", type=int, default=500)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as server:
        manage(server.data, "import_building", str(DRESDEN)).check_returncode()
        server.change(PLACE_A_KIOSK)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1920, "height": 1080})
            page.add_init_script(INSTRUMENTS)
            page.goto(f"{server.origin}/kiosk/foyer/")
            page.wait_for_selector("[data-connected=true] [data-marker=here]")
            measure(page, server, options.routes, options.visits)


if __name__ == "__main__":
    main()
