"""Recognises what a site already has: the building itself, and places from its directory."""

import uuid
from collections import Counter, defaultdict
from collections.abc import Iterable

import shapely

from building.importers.draft import Draft
from building.importing.ledger import Values
from building.models import Floor, ImportedRecord, Place, Site

FOOTPRINT = "footprint"
# How much of two footprints must coincide for them to be one building.
SAME_GROUND = 0.3


def identify(site: Site, draft: Draft, taken: set[str]) -> str:
    """A lasting name for a draft's building.

    It goes by the ground covered, since names get edited and ids differ between exports.
    """
    areas = [space.area for floor in draft.floors.values() for space in floor.spaces]
    ground = shapely.GeometryCollection(areas).convex_hull
    known = ImportedRecord.objects.filter(site=site, model=FOOTPRINT).exclude(source__in=taken)
    record = max(known, key=lambda record: _likeness(record, ground), default=None)
    if record is None or _likeness(record, ground) < SAME_GROUND:
        record = ImportedRecord(site=site, source=uuid.uuid4().hex, model=FOOTPRINT, row_id=0)
    record.values = ground.wkt
    record.save()
    _forget_if_deleted(site, record.source)
    return record.source


def _likeness(record: ImportedRecord, ground: shapely.Geometry) -> float:
    before = shapely.from_wkt(record.values)
    return float(shapely.intersection(before, ground).area / shapely.union(before, ground).area)


def _forget_if_deleted(site: Site, source: str) -> None:
    """Staff who delete every floor and import again want to start afresh."""
    records = ImportedRecord.objects.filter(site=site, source=source).exclude(model=FOOTPRINT)
    floors = records.filter(model=Floor.__name__).values("row_id")
    if not Floor.objects.filter(pk__in=floors).exists():
        records.delete()


class PlaceMatcher:
    """Gives a position to a directory entry that has none, in place of listing its room twice."""

    def __init__(
        self, unplaced: Iterable[Place], wanted: Iterable[Values], floors: set[int]
    ) -> None:
        self._floors = floors
        self._in_file = Counter(_handle(values["number"], values["name"]) for values in wanted)
        self._waiting: dict[str, list[Place]] = defaultdict(list)
        for place in unplaced:
            self._waiting[_handle(place.number, place.name)].append(place)

    def adopt(self, values: Values) -> Place | None:
        handle = _handle(values["number"], values["name"])
        waiting, unique = self._waiting[handle], self._in_file[handle] == 1
        matches = [
            place
            for place in waiting
            if place.floor_id == values["floor_id"] or (unique and self._could_be_here(place))
        ]
        # Several entries may share a numbered room, but two called "Restroom" are two rooms.
        for place in matches if values["number"] else matches[:1]:
            waiting.remove(place)
            place.floor_id, place.space_id = values["floor_id"], values["space_id"]
            place.x, place.y = values["x"], values["y"]
            place.category = place.category or values["category"]
            place.save()
        return matches[0] if matches else None

    def _could_be_here(self, place: Place) -> bool:
        """A list may label its floors in its own way, but another building is elsewhere."""
        floor = place.floor
        return floor is None or floor.building_id is None or floor.pk in self._floors


def _handle(number: str, name: str) -> str:
    return (number or name).casefold()
