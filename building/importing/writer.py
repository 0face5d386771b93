"""Turns one draft into rows."""

from collections.abc import Iterator

from django.db.models import Q

from building.geometry import rings_of
from building.importers.draft import Draft, DraftFloor
from building.importing.ledger import Ledger, Values
from building.importing.matching import PlaceMatcher
from building.models import Building, Connector, Door, Floor, Landing, Place, Site, Space, Wall


class Writer:
    def __init__(self, site: Site, draft: Draft, ledger: Ledger, *, alone: bool) -> None:
        self._site, self._draft, self._alone = site, draft, alone
        self.ledger = ledger
        self.floors: dict[float, Floor] = {}

    def write(self) -> None:
        self._write_floors()
        gone: list[Space] = []
        spaces = self.ledger.merge(Space, dict(self._spaces()), retire=gone.append)
        self.ledger.merge(Door, dict(self._doors()))
        self.ledger.merge(Wall, dict(self._walls()))
        connectors = self.ledger.merge(Connector, dict(self._connectors()))
        self.ledger.merge(Landing, dict(self._landings(connectors)))
        self._write_places(dict(self._places(spaces)), gone)
        # Spaces go last, or losing its room would look like staff's correction to a place.
        Space.objects.filter(pk__in=[space.pk for space in gone]).delete()

    def _write_floors(self) -> None:
        building = self._write_building()
        wanted = {
            f"{level:g}": {
                "site_id": self._site.pk,
                "building_id": building and building.pk,
                "label": floor.label,
                "level": level,
            }
            for level, floor in self._draft.floors.items()
        }
        # A floor that has left the file may still hold kiosks, and what staff drew.
        rows = self.ledger.merge(Floor, wanted, self._adopt_floor, retire=lambda _: None)
        self.floors = {
            level: rows[key] for level in self._draft.floors if (key := f"{level:g}") in rows
        }

    def _write_building(self) -> Building | None:
        """A nameless building needs a name only to tell it from others."""
        name = self._draft.name
        if not name and self._alone:
            return None
        values = {"site_id": self._site.pk, "name": name or "Building"}
        return self.ledger.merge(Building, {"building": values}, self._adopt_building).get(
            "building"
        )

    def _adopt_building(self, values: Values) -> Building:
        """One of that name with no plan yet. A namesake that has a plan is another building."""
        drawn = self._site.buildings.filter(floors__spaces__isnull=False)
        taken = set(drawn.values_list("name", flat=True).distinct())
        names = (values["name"], *(f"{values['name'][:190]} {n}" for n in range(2, len(taken) + 2)))
        name = next(name for name in names if name not in taken)
        return self._site.buildings.filter(name=name).first() or Building(
            site=self._site, name=name
        )

    def _adopt_floor(self, values: Values) -> Floor | None:
        """A floor of that label that a room list made, and that has no plan yet."""
        ours = Q(building_id=values["building_id"])
        if self._alone:
            ours |= Q(building=None)
        floor = self._site.floors.filter(ours, label__iexact=values["label"], spaces=None).first()
        if floor:
            floor.building_id, floor.level = values["building_id"], values["level"]
            floor.save()
        return floor

    def _write_places(self, wanted: dict[str, Values], gone: list[Space]) -> None:
        claimed = self.ledger.row_ids(Place, wanted)
        homeless = Q(space=None, x=None) | Q(space__in=gone)
        unplaced = self._site.places.filter(homeless).select_related("floor")
        matcher = PlaceMatcher(
            (place for place in unplaced if place.pk not in claimed),
            wanted.values(),
            {floor.pk for floor in self.floors.values()},
        )
        self.ledger.merge(Place, wanted, matcher.adopt, _retire_place)

    def _stored_floors(self) -> Iterator[tuple[DraftFloor, Values]]:
        for level, row in self.floors.items():
            yield self._draft.floors[level], {"floor_id": row.pk}

    def _spaces(self) -> Iterator[tuple[str, Values]]:
        for floor, on_floor in self._stored_floors():
            for space in floor.spaces:
                traits = _pick(space, "name", "kind", "walled", "restricted", "accessible")
                yield space.key, {**on_floor, **traits, "rings": rings_of(space.area)}

    def _doors(self) -> Iterator[tuple[str, Values]]:
        for floor, on_floor in self._stored_floors():
            for door in floor.doors:
                traits = _pick(
                    door, "name", "width", "accessible", "restricted", "one_way", "inferred"
                )
                yield door.key, {**on_floor, **traits, **_xy(door.point)}

    def _walls(self) -> Iterator[tuple[str, Values]]:
        for floor, on_floor in self._stored_floors():
            for key, points in floor.walls.items():
                yield key, {**on_floor, "points": points}

    def _connectors(self) -> Iterator[tuple[str, Values]]:
        for connector in self._draft.connectors:
            traits = _pick(connector, "name", "direction", "accessible", "restricted")
            yield connector.key, {"site_id": self._site.pk, "kind": connector.via, **traits}

    def _landings(self, rows: dict[str, Connector]) -> Iterator[tuple[str, Values]]:
        for connector in self._draft.connectors:
            for level, point in connector.landings.items():
                if connector.key in rows and level in self.floors:
                    ids = {
                        "connector_id": rows[connector.key].pk,
                        "floor_id": self.floors[level].pk,
                    }
                    yield f"{connector.key}/{level:g}", {**ids, **_xy(point)}

    def _places(self, spaces: dict[str, Space]) -> Iterator[tuple[str, Values]]:
        for floor, on_floor in self._stored_floors():
            for place in floor.places:
                space = spaces.get(place.space or "")
                yield place.key, {
                    **on_floor,
                    **_pick(place, "name", "number", "category"),
                    **_xy(place.pin),
                    "site_id": self._site.pk,
                    "space_id": space and space.pk,
                    "aliases": "\n".join(place.aliases),
                    "accessible": place.accessible is not False,
                    "description": "",
                }  # fmt: skip


def _pick(source: object, *names: str) -> Values:
    return {name: getattr(source, name) for name in names}


def _xy(point: tuple[float, float] | None) -> Values:
    return dict(zip("xy", point or (None, None), strict=True))


def _retire_place(place: Place) -> None:
    """A place that people, events or hours hang on stays in the directory, without its room."""
    if not (place.people.exists() or place.events.exists() or place.hours.exists()):
        place.delete()
