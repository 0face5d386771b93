"""Finds a list's headings, and names its cells by what they hold. No Django."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import IO

from building.importers.draft import BadFile
from building.lists.cells import Grid, Spoilt, read_grids

MOST_TITLE_ROWS = 20
FORMULA = r"'*[=+\-@]"
"""What a spreadsheet may run. An export puts an apostrophe before it, which an import removes."""


class Column(StrEnum):
    NUMBER = auto()
    NAME = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    TITLE = auto()
    PLACE = auto()
    FLOOR = auto()
    BUILDING = auto()
    CATEGORY = auto()
    ALIASES = auto()
    SOUNDS_LIKE = auto()
    DESCRIPTION = auto()
    LISTED = auto()
    ACCESSIBLE = auto()


Columns = Mapping[Column, int]

# The likeliest heading comes first, and is the one that exports use.
ROOM = "room number, room no, room nr, room num, room code, room id, room, rm, rm no"
WHERE = {
    Column.FLOOR: "floor, level, storey, story, floor number, floor no, floor level, etage",
    Column.BUILDING: "building, wing, building name, block, bldg",
}
ASKING = {
    Column.ALIASES: "also called, aliases, alias, other names, also known as, aka, short name",
    Column.SOUNDS_LIKE: "sounds like, pronunciation",
    Column.LISTED: "listed",
}
PLACE_HEADINGS = {
    Column.NUMBER: f"{ROOM}, number, no, nr, space number, space id, suite, office, raum, code, id",
    Column.NAME: "name, room name, place, place name, space name, destination, department, title",
    **WHERE,
    Column.CATEGORY: "category, kind, type, room type, space type, use, room use, function",
    Column.DESCRIPTION: "description, services",
    **ASKING,
    Column.ACCESSIBLE: "accessible, wheelchair accessible, step free",
}
PEOPLE_HEADINGS = {
    Column.NAME: "name, full name, display name, person, staff name, employee name, employee",
    Column.FIRST_NAME: "first name, firstname, given name, forename",
    Column.LAST_NAME: "last name, lastname, surname, family name",
    Column.TITLE: "job title, role, position, title",
    Column.NUMBER: f"{ROOM}, office, office number, office no, location",
    Column.PLACE: "place, room name",
    **WHERE,
    **ASKING,
}
IDENTIFYING = {Column.NAME, Column.NUMBER, Column.LAST_NAME}


def headings_for(*, people: bool) -> dict[Column, list[str]]:
    usual = PEOPLE_HEADINGS if people else PLACE_HEADINGS
    return {column: headings.split(", ") for column, headings in usual.items()}


@dataclass(frozen=True)
class Row:
    line: int
    cells: Mapping[Column, str]
    overflows: bool = False

    def __getitem__(self, column: Column) -> str:
        return self.cells.get(column, "")


@dataclass(frozen=True)
class Table:
    """`columns` are those whose headings were recognised."""

    grid: Grid
    heading_row: int
    columns: Columns
    other_sheets: tuple[str, ...] = ()

    @property
    def headings(self) -> list[str]:
        return self.grid.rows[self.heading_row]

    def rows(self, columns: Columns) -> list[Row]:
        if not IDENTIFYING & columns.keys():
            found = ", ".join(filter(None, self.headings))[:200]
            raise BadFile(f"No column is known to hold names or room numbers. Found: {found}.")
        rows = (
            Row(
                line,
                {key: _tidy(cells[at]) for key, at in columns.items() if at < len(cells)},
                overflows=any(cells[len(self.headings) :]),
            )
            for line, cells in enumerate(self.grid.rows, 1)
            if line > self.heading_row + 1 and cells != self.headings
        )
        return [row for row in rows if any(row.cells.values())]


def read_table(stream: IO[bytes], name: str, *, people: bool, sheet: str = "") -> Table:
    grids = [grid for grid in read_grids(stream, name) if any(map(any, grid.rows))]
    usual = headings_for(people=people)
    tables = [
        Table(grid, index, _columns(cells, usual))
        for grid in grids
        if sheet in ("", grid.sheet)
        for index, cells in enumerate(grid.rows[:MOST_TITLE_ROWS])
        if any(cells)
    ]
    if not tables:
        raise BadFile(f"{name} has no sheet “{sheet}”." if sheet else f"{name} has no headings.")
    best = max(tables, key=_likelihood)
    others = tuple(grid.sheet for grid in grids if grid.sheet != best.grid.sheet)
    return Table(best.grid, best.heading_row, best.columns, others)


def _likelihood(table: Table) -> tuple[bool, int]:
    """A title above the headings fills one cell, and a row below them may say “Office”."""
    known, filled = len(table.columns), sum(map(bool, table.headings))
    return (True, known) if known > 1 else (False, known == 1 or filled > 1)


def _columns(cells: Sequence[str], usual: Mapping[Column, list[str]]) -> dict[Column, int]:
    words = (re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", cell) for cell in cells)
    headings = [one.strip().casefold() for one in words]
    columns: dict[Column, int] = {}
    for column, known in usual.items():
        for heading in filter(headings.__contains__, known):
            columns.setdefault(column, headings.index(heading))
    return columns


def _tidy(cell: str) -> str:
    if isinstance(cell, Spoilt):
        return cell
    text = re.sub("[\0-\x08\x0e-\x1f\u200b\ufeff]", "", unicodedata.normalize("NFC", cell))
    text = "\n".join(" ".join(line.split()) for line in text.strip().splitlines())
    return re.sub(f"^'(?={FORMULA})", "", text)
