"""A long list through the admin, and the plan editor on a large floor in a real browser.

python -m benchmarks.data_entry [--rows N] [--rooms N]
"""

import argparse
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import tablib
from playwright.sync_api import Page, sync_playwright

from benchmarks.common import print_table
from tests.server import serving

PASSWORD = "tall green door"  # noqa: S105
FLOOR = """
site = Site.objects.create(name="Large")
floor = site.floors.create(pk=1000, label="R")
def space(x, y, width, depth, **fields):
    ring = [[x, y], [x + width, y], [x + width, y + depth], [x, y + depth]]
    return floor.spaces.create(rings=[ring], **fields)
for index in range({rooms}):
    x, y = index % 25 * 4, index // 25 * 6
    if x == 0:
        space(0, y + 4, 100, 2, kind="corridor", walled=False)
    site.places.create(number=f"R{{index}}", space=space(x, y, 4, 4))
    floor.doors.create(x=x + 2, y=y + 4)
User.objects.create_superuser("ada", password="{password}")
"""
ZOOM_AND_TIME_FRAMES = """async () => {
  const view = document.querySelector(".map-view");
  const { left, top, width, height } = view.getBoundingClientRect();
  const at = { clientX: left + width / 2, clientY: top + height / 2 };
  const frames = [];
  for (let frame = 0; frame < 240; frame++) {
    const start = performance.now();
    view.dispatchEvent(new WheelEvent("wheel", { ...at, deltaY: frame % 80 < 40 ? -15 : 15 }));
    await new Promise(requestAnimationFrame);
    frames.push(performance.now() - start);
  }
  return frames;
}"""


@contextmanager
def timing(results: list[tuple[str, str]], name: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    results.append((name, f"{time.perf_counter() - start:.2f} s"))


def time_editor(page: Page) -> list[tuple[str, str]]:
    results: list[tuple[str, str]] = []
    with timing(results, "Open the editor"):
        page.goto("/admin/building/floor/1000/editor/")
        page.locator(".handle").first.wait_for()
    median, slow = np.percentile(page.evaluate(ZOOM_AND_TIME_FRAMES), (50, 95))
    results.append(("A frame while zooming, median / 95%", f"{median:.0f} / {slow:.0f} ms"))
    page.get_by_role("button", name="Entrance").click()
    with timing(results, "Save an edit"):
        page.locator("#stage").click()
        page.get_by_text("Saved.").wait_for()
    return results


def time_list(page: Page, file: Path, rows: int, kind: str) -> list[tuple[str, str]]:
    cells = [(f"{n:05}", f"Unit {n}", n % 10, kind) for n in range(rows)]
    sheet = tablib.Dataset(*cells, headers=("Room", "Name", "Floor", "Category"))
    file.write_bytes(sheet.export("xlsx"))
    results: list[tuple[str, str]] = []
    page.goto("/admin/building/place/list/")
    with timing(results, f"Preview {rows:,} {kind} rows"):
        page.get_by_label("File:").set_input_files(file)
        page.get_by_text("Nothing has changed yet").wait_for()
    with timing(results, "Import them"), page.expect_navigation():
        page.get_by_role("button", name="Import", exact=True).click()
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=5000)
    parser.add_argument("--rooms", type=int, default=400)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        server.change(FLOOR.format(rooms=options.rooms, password=PASSWORD))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=server.origin, viewport={"width": 1920, "height": 1080})
        page.goto("/admin/")
        page.get_by_label("Username").fill("ada")
        page.get_by_label("Password").fill(PASSWORD)
        with page.expect_navigation():
            page.get_by_role("button", name="Log in").click()
        print_table((f"Editor, {options.rooms} rooms", "Time"), time_editor(page))
        file = Path(folder) / "rooms.xlsx"
        lists = [time_list(page, file, options.rows, kind) for kind in ("new", "changed")]
        print_table(("List, XLSX", "Time"), [*lists[0], *lists[1]])


if __name__ == "__main__":
    main()
