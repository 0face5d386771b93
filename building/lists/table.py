"""Reads a list's file into rows whose cells are named by what they hold. No Django."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path

from charset_normalizer import from_bytes

from building.importers.draft import BadFile

MOST_MEGABYTES = 20
MOST_TITLE_ROWS = 20


class Column(StrEnum):
    NAME = auto()
    NUMBER = auto()
    FLOOR = auto()
    BUILDING = auto()
    CATEGORY = auto()
    ALIASES = auto()
    SOUNDS_LIKE = auto()
    DESCRIPTION = auto()
    TITLE = auto()


HEADINGS = {
    Column.NAME: "name, room name, place, full name, person",
    Column.NUMBER: "room, number, room number, room no, no, office, id",
    Column.FLOOR: "floor, level, storey",
    Column.BUILDING: "building, wing",
    Column.CATEGORY: "category, kind, type, room type",
    Column.ALIASES: "also called, aliases, alias, other names, short name",
    Column.SOUNDS_LIKE: "sounds like, pronunciation",
    Column.DESCRIPTION: "description, services",
    Column.TITLE: "title, role, job title, position",
}


@dataclass(frozen=True)
class Row:
    line: int
    cells: Mapping[Column, str]


def read_rows(file: Path) -> list[Row]:
    text = _text_of(file)
    for separator in ",;\t|":
        try:
            table = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
        except csv.Error as error:
            raise BadFile(f"{file.name} is not a CSV file: {error}.") from error
        for index, cells in enumerate(table[:MOST_TITLE_ROWS]):
            columns = _columns(cells)
            if {Column.NAME, Column.NUMBER} & columns.keys():
                rows = (_row(*one, columns) for one in enumerate(table[index + 1 :], index + 2))
                return [row for row in rows if any(row.cells.values())]
    raise BadFile(f"{file.name} has no row of headings with “Name” or “Room”.")


def _text_of(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            data = stream.read(MOST_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise BadFile(f"{file} cannot be read: {error.strerror}.") from error
    if len(data) > MOST_MEGABYTES * 2**20:
        raise BadFile(f"{file.name} is more than {MOST_MEGABYTES} MB.")
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if text is None or "\0" in str(text):
        raise BadFile(f"{file.name} is not a CSV file.")
    return str(text)


def _columns(cells: Sequence[str]) -> dict[Column, int]:
    headings = [re.sub(r"[\W_]+", " ", cell).strip().casefold() for cell in cells]
    columns: dict[Column, int] = {}
    for column, usual in HEADINGS.items():
        for heading in filter(headings.__contains__, usual.split(", ")):
            columns.setdefault(column, headings.index(heading))
    return columns


def _row(line: int, cells: Sequence[str], columns: Mapping[Column, int]) -> Row:
    return Row(line, {key: "".join(cells[at : at + 1]).strip() for key, at in columns.items()})
