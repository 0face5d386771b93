"""Draws a page of a PDF, and finds its text."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pypdfium2
import shapely

from building.importers.draft import BadFile
from building.sheets.sheet import SHEET_PIXELS, Label, Pages, Sheet, png_of, sheet_of

PREVIEW_PIXELS = 480
MOST_PREVIEWS = 24
MOST_CHARACTERS = 100_000


@dataclass
class _Line:
    text: str
    box: shapely.Polygon
    size: float


def read_pdf(data: bytes, page_number: int | None) -> Sheet | Pages:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        locked = "password" in str(error).casefold()
        raise BadFile("needs a password." if locked else "is a damaged PDF.") from error
    count = len(document)
    if page_number is None and count > 1:
        pages = (document[index] for index in range(min(count, MOST_PREVIEWS)))
        return Pages(count, tuple(png_of(_draw(page, PREVIEW_PIXELS).to_pil()) for page in pages))
    if (page_number or 1) > count:
        raise BadFile(f"has no page {page_number}: its last is {count}.")
    page = document[(page_number or 1) - 1]
    bitmap = _draw(page, SHEET_PIXELS)
    to_pixels = bitmap.get_posconv(page).to_bitmap
    lines = list(_lines(page.get_textpage()))
    labels = (
        Label(line.text, *to_pixels(line.box.centroid.x, line.box.centroid.y))
        for line in [*lines, *_stacked(lines)]
    )
    return sheet_of(bitmap.to_pil(), labels)


def _draw(page: Any, pixels: int) -> Any:
    return page.render(scale=pixels / max(page.get_size()))


def _lines(text: Any) -> Iterator[_Line]:
    """PDFium runs together labels that are far apart on one line, so gaps end a line too."""
    line = None
    for index in range(min(text.count_chars(), MOST_CHARACTERS)):
        character = text.get_text_range(index, 1)
        if not character.strip():
            if line and character == " ":
                line.text += " "
            elif line:
                yield line
                line = None
            continue
        left, bottom, right, top = text.get_charbox(index, loose=True)
        box, size = shapely.box(left, bottom, right, top), max(right - left, top - bottom)
        if line and line.box.distance(box) <= 0.6 * max(size, line.size):
            line = _Line(line.text + character, _around(line.box, box), max(size, line.size))
        else:
            yield from filter(None, [line])
            line = _Line(character, box, size)
    yield from filter(None, [line])


def _stacked(lines: list[_Line]) -> Iterator[_Line]:
    """Names that are written on two or three lines."""
    for index, first in enumerate(lines):
        whole = first
        for line in lines[index + 1 : index + 3]:
            if whole.box.distance(line.box) > 0.6 * line.size:
                break
            whole = _Line(f"{whole.text} {line.text}", _around(whole.box, line.box), line.size)
            yield whole


def _around(one: shapely.Polygon, other: shapely.Polygon) -> shapely.Polygon:
    return shapely.box(*shapely.total_bounds([one, other]))
