"""Adds a list's rows to a site, or updates the entries that they already are."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError

from building.importers.draft import BadFile
from building.lists.table import Column, Row
from building.models import Building, Floor, Person, Place, Site
from building.revisions import Subject, batched_changes, raise_revision


@dataclass(frozen=True)
class ListReport:
    site: str
    added: int
    changed: int
    unchanged: int


def import_list(site: Site, rows: Sequence[Row], *, people: bool) -> ListReport:
    """All of the rows, or none."""
    with batched_changes():
        writer = _Writer(site)
        for row in rows:
            (writer.person if people else writer.place)(row)
        raise_revision(site.pk, Subject.NAMES, Subject.PLAN)
        return writer.save()


class _Writer:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._floors = {
            (str(floor.building or "").casefold(), floor.label.casefold()): floor
            for floor in site.floors.select_related("building")
        }
        self._places: defaultdict[str, list[Place]] = defaultdict(list)
        for place in site.places.all():
            self._places[place.number.casefold()].append(place)
        self._people: defaultdict[str, list[Person]] = defaultdict(list)
        for person in site.people.all():
            self._people[person.name.casefold()].append(person)
        self._added: list[Place | Person] = []
        self._changed: list[Place | Person] = []
        self._unchanged = 0

    def place(self, row: Row) -> None:
        name, number = row.cells.get(Column.NAME, ""), row.cells.get(Column.NUMBER, "")
        if not (name or number):
            raise BadFile(f"Row {row.line} has neither a name nor a room number.")
        floor = self._floor(row)
        rooms = self._places[number.casefold()]
        same = [
            one
            for one in rooms
            if one.name.casefold() in {name.casefold(), ""}
            and (floor is None or one.floor_id in {floor.pk, None})
        ]
        place = same[0] if same else Place(site=self._site, number=number)
        if same:
            rooms.remove(place)
        fields = {"name": name, "floor_id": floor.pk if floor else None}
        fields |= {key.value: row.cells.get(key) for key in (Column.CATEGORY, Column.DESCRIPTION)}
        self._fill(place, row, fields)

    def person(self, row: Row) -> None:
        name = row.cells.get(Column.NAME, "")
        if not name:
            raise BadFile(f"Row {row.line} has no name.")
        known = self._people[name.casefold()]
        person = known.pop(0) if known else Person(site=self._site)
        room = self._room(row)
        fields = {
            "name": name,
            "title": row.cells.get(Column.TITLE),
            "place_id": room.pk if room else None,
        }
        self._fill(person, row, fields)

    def save(self) -> ListReport:
        Place.objects.bulk_create(one for one in self._added if isinstance(one, Place))
        Person.objects.bulk_create(one for one in self._added if isinstance(one, Person))
        for entry in self._changed:
            entry.save()
        return ListReport(self._site.name, len(self._added), len(self._changed), self._unchanged)

    def _fill(self, entry: Place | Person, row: Row, fields: dict[str, str | int | None]) -> None:
        for column in (Column.ALIASES, Column.SOUNDS_LIKE):
            new = map(str.strip, re.split(r"[;,|\n]", row.cells.get(column, "")))
            lines = dict.fromkeys([*getattr(entry, column).splitlines(), *new])
            fields[column] = "\n".join(filter(None, lines))
        changes = {key: new for key, new in fields.items() if new and new != getattr(entry, key)}
        for key, value in changes.items():
            setattr(entry, key, value)
        try:
            entry.clean_fields(exclude={"site", "floor", "space", "place"})
        except ValidationError as error:
            raise BadFile(f"Row {row.line}: {' '.join(error.messages)}") from error
        if entry.pk is None:
            self._added.append(entry)
        elif changes:
            self._changed.append(entry)
        else:
            self._unchanged += 1

    def _floor(self, row: Row) -> Floor | None:
        label, wing = row.cells.get(Column.FLOOR, ""), row.cells.get(Column.BUILDING, "")
        key = (wing.casefold(), label.casefold())
        if label and key not in self._floors:
            building = wing and Building.objects.get_or_create(site=self._site, name=wing)[0]
            self._floors[key] = self._site.floors.create(label=label, building=building or None)
        return self._floors.get(key)

    def _room(self, row: Row) -> Place | None:
        """A room that is not in the directory yet is added, so that its number can be given."""
        number = row.cells.get(Column.NUMBER, "")
        rooms = self._places[number.casefold()]
        if number and not rooms:
            rooms.append(self._site.places.create(number=number, floor=self._floor(row)))
        if number and len({room.floor_id for room in rooms}) > 1:
            floor = self._floor(row)
            rooms = [room for room in rooms if floor and room.floor_id == floor.pk]
            if not rooms:
                raise BadFile(
                    f"Row {row.line}: several rooms are {number}. Add its floor and wing."
                )
        return rooms[0] if number else None
