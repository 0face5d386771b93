"""Tiny buildings for tests, and a judge of routes that shares no code with the router."""

from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

import shapely

from building.plan import (
    Connector,
    Door,
    FloorPlan,
    Link,
    Place,
    Plan,
    Position,
    Space,
    SpaceKind,
    Storey,
    Via,
)
from building.routing.atlas import Atlas
from building.routing.conditions import Closure, Conditions
from building.routing.navigator import Navigator

NOW = datetime(2030, 5, 6, 12, tzinfo=UTC)


class Sketch:
    """Floors are numbered from 1. Everything gets an id, and a room's place has the room's."""

    def __init__(self, floors=1):
        self.floors = {n: FloorPlan(Storey(n, str(n), n)) for n in range(1, floors + 1)}
        self.places, self.connectors, self.links = [], [], []
        self._ids = count(1)

    def space(self, box, kind, floor=1, **traits):
        rings = (tuple(shapely.box(*box).exterior.coords[:-1]),)
        return self._add(floor, "spaces", Space(next(self._ids), kind, rings, **traits)).id

    def corridor(self, box, floor=1, **traits):
        return self.space(box, SpaceKind.CORRIDOR, floor, walled=False, **traits)

    def door(self, point, floor=1, **traits):
        return self._add(floor, "doors", Door(next(self._ids), point, **traits)).id

    def wall(self, *points, floor=1):
        self._add(floor, "walls", points)

    def room(self, box, *doors, floor=1, name="", number="", listed=True, **traits):
        pk = self.space(box, SpaceKind.ROOM, floor, **traits)
        for door in doors:
            self.door(door, floor)
        self.places.append(Place(pk, name, number, floor_id=floor, space_id=pk, listed=listed))
        return pk

    def pin(self, point, floor=1, name="Desk", **traits):
        self.places.append(Place(next(self._ids), name, floor_id=floor, pin=point, **traits))
        return self.places[-1].id

    def shaft(self, via, box, *doors, **traits):
        for floor in self.floors:
            self.space(box, SpaceKind(via.value), floor)
            for door in doors:
                self.door(door, floor)
        middle = shapely.box(*box).centroid.coords[0]
        return self.connector(via, dict.fromkeys(self.floors, middle), **traits)

    def connector(self, via, landings, **traits):
        positions = tuple(Position(*landing) for landing in landings.items())
        self.connectors.append(Connector(next(self._ids), via, positions, **traits))
        return self.connectors[-1].id

    def link(self, start, end, **traits):
        self.links.append(Link(next(self._ids), start, end, **traits))
        return self.links[-1].id

    def atlas(self):
        parts = (self.floors.values(), self.connectors, self.links, self.places)
        return Atlas(Plan(*map(tuple, parts)))

    def navigator(self, *closed, moves=()):
        closures = [Closure(target, NOW, reason="repairs") for target in closed]
        return Navigator(self.atlas(), Conditions.at(NOW, closures, moves))

    def _add(self, floor, field, thing):
        plan = self.floors[floor]
        self.floors[floor] = replace(plan, **{field: (*getattr(plan, field), thing)})
        return thing


def at(x, y, floor=1, facing=0):
    return Position(floor, (x, y), facing)


def walked(route, floor=1):
    legs = (leg for leg in route.legs if leg.floor.id == floor and not leg.to_floor)
    return shapely.MultiLineString([leg.points for leg in legs])


def rides(route):
    return [leg.via for leg in route.legs if leg.via != Via.WALK]


def area(space):
    return shapely.make_valid(shapely.Polygon(space.rings[0], space.rings[1:]))


class Judge:
    def __init__(self, plan):
        self._floors = {floor.storey.id: floor for floor in plan.floors}
        self._solid, self._ground = {}, {}
        for pk, floor in self._floors.items():
            doorways = shapely.MultiPoint([door.point for door in floor.doors]).buffer(0.7)
            voids = [area(space) for space in floor.spaces if space.kind == SpaceKind.VOID]
            walls = [area(space).boundary for space in floor.spaces if space.walled]
            walls += map(shapely.LineString, floor.walls)
            self._solid[pk] = shapely.union_all(walls).difference(doorways)
            ground = shapely.union_all([doorways, *map(area, floor.spaces)]).buffer(0.1)
            self._ground[pk] = ground.difference(shapely.union_all(voids).buffer(-0.01))

    def check(self, route):
        for pk in {leg.floor.id for leg in route.legs}:
            line = walked(route, pk)
            assert not line.intersects(self._solid[pk]), "crosses a wall"
            assert line.difference(self._ground[pk]).length < 1e-6, "leaves the floor"

    def spaces_entered(self, route):
        return [
            space
            for pk in {leg.floor.id for leg in route.legs}
            for line in [walked(route, pk)]
            for space in self._floors[pk].spaces
            if line.intersects(area(space).buffer(-0.05))
        ]
