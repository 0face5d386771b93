"""Reads what OpenStreetMap draws as lines and points: paths, steps, escalators and lifts."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import shapely
from shapely import LineString, STRtree

from building.geometry import bearing, inset, joined, lines_in, point_of, points_of
from building.importers import osm_tags as tags
from building.importers.draft import (
    Action,
    Draft,
    DraftConnector,
    DraftDoor,
    DraftFloor,
    DraftSpace,
)
from building.importers.features import Feature
from building.importers.shapes import NO_AREA, add_space
from building.plan import Direction, Point, SpaceKind, Via

PATH_WIDTH = 1.6
SAME_DOOR = 1.5
# Two flights that end this close on a level between floors share a half landing.
HALF_LANDING = 8.0


def add_ways(draft: Draft, features: list[Feature]) -> None:
    lines = [
        replace(feature, geometry=line)
        for feature in features
        if tags.is_footway(feature) or feature.text("highway") == "steps"
        for line in lines_in(feature.geometry)[:1]
    ]
    flat = defaultdict(list)
    for line in lines:
        if len(tags.parse_levels(line.text("level"))) == 1:
            for level in tags.levels_of(line):
                flat[level].append(line)
    for level, floor in draft.floors.items():
        _add_paths(draft, floor, flat[level])
    flights = [flight for line in lines for flight in _flights(draft, line, flat)]
    draft.connectors += _join_flights(flights, draft)
    draft.connectors += _lifts(features)


def _add_paths(draft: Draft, floor: DraftFloor, paths: list[Feature]) -> None:
    """Where a path leaves the drawn floor there is floor; where it enters a room, a door."""
    spaces = [space for space in floor.spaces if space.kind != SpaceKind.VOID]
    index = STRtree([space.area for space in spaces])
    for path in paths:
        crossed = [spaces[i] for i in index.query(path.geometry, "intersects")]
        is_steps = path.text("highway") == "steps"
        covered = joined([inset(space.area, -0.01) for space in crossed])
        bare = path.geometry if is_steps or not crossed else path.geometry.difference(covered)
        space = DraftSpace(
            key=f"{path.id}@{floor.level:g}",
            kind=SpaceKind.STAIRS if is_steps else SpaceKind.CORRIDOR,
            area=NO_AREA,
            walled=False,
            restricted=tags.is_restricted(path),
            accessible=tags.is_accessible(path),
        )
        if bare.length > 0.05:
            half = tags.width_of(path, PATH_WIDTH) / 2
            strip = bare.buffer(
                half, cap_style="flat" if is_steps else "square", join_style="mitre"
            )
            add_space(draft, floor, space, strip)
            draft.note(Action.INFERRED, "Floor laid along a path", floor.describe(space))
        for room in crossed:
            if room.walled:
                _add_crossings(draft, floor, path, room)
        if path.text("oneway:foot", "oneway") == "yes":
            _make_one_way(floor, path)


def _add_crossings(draft: Draft, floor: DraftFloor, path: Feature, room: DraftSpace) -> None:
    if not path.geometry.intersects(inset(room.area, 0.3)):
        return
    for index, point in enumerate(points_of(path.geometry.intersection(room.area.boundary))):
        if all(math.dist(point, door.point) > SAME_DOOR for door in floor.doors):
            key = f"{path.id}/{room.key}#{index}"
            floor.doors.append(DraftDoor(key, point, inferred=True))
            draft.note(Action.INFERRED, "Door put where a path enters", floor.describe(room))


def _make_one_way(floor: DraftFloor, path: Feature) -> None:
    for start, end in pairwise(points_of(path.geometry)):
        for door in floor.doors:
            if door.point in (start, end):
                door.one_way = round(bearing(start, end), 1)


def _flights(
    draft: Draft, way: Feature, flat: dict[float, list[Feature]]
) -> Iterator[DraftConnector]:
    levels = tags.parse_levels(way.text("level"))
    if len(levels) < 2:
        return
    low, high = levels[0], levels[-1]
    first, *_, last = points_of(way.geometry)
    rises = _rises(way)
    if rises is None:
        rises = _fit(draft, flat, {low: first, high: last}) <= _fit(
            draft, flat, {low: last, high: first}
        )
        draft.note(Action.INFERRED, "Upper end of a slope taken from the floors", way.id)
    bottom, top = (first, last) if rises else (last, first)
    repeats = tags.parse_levels(way.text("repeat_on"))
    for start in sorted({low, *repeats}):
        yield DraftConnector(
            key=f"{way.id}@{start:g}",
            via=_via(way),
            landings={start: bottom, start + high - low: top},
            name=way.text("name"),
            direction=_direction(way, rises=rises),
            accessible=tags.is_accessible(way),
            restricted=tags.is_restricted(way),
        )


def _via(way: Feature) -> Via:
    if way.text("highway") != "steps":
        return Via.RAMP
    return Via.ESCALATOR if tags.is_set(way, "conveying") else Via.STAIRS


def _rises(way: Feature) -> bool | None:
    incline = way.text("incline")
    if incline == "down" or incline.startswith("-"):
        return False
    return True if incline == "up" or incline[:1].isdigit() else None


def _direction(way: Feature, *, rises: bool) -> Direction:
    along = {"forward": True, "backward": False}.get(way.text("conveying"))
    if along is None:
        along = {"yes": True, "-1": False}.get(way.text("oneway"))
    if along is None:
        return Direction.BOTH
    return Direction.UP if along == rises else Direction.DOWN


def _fit(draft: Draft, flat: dict[float, list[Feature]], ends: dict[float, Point]) -> float:
    """How far the ends of a flight are from the floors and paths of their supposed levels."""
    misfit = 0.0
    for level, point in ends.items():
        spaces = draft.floors[level].spaces if level in draft.floors else []
        for shapes in ([s.area for s in spaces], [path.geometry for path in flat.get(level, ())]):
            misfit += min(shapely.distance(shapely.Point(point), shapes), default=0.0)
    return misfit


def _join_flights(flights: list[DraftConnector], draft: Draft) -> Iterator[DraftConnector]:
    """Flights that meet between floors become one connector."""
    between = [flight for flight in flights if min(flight.landings) not in draft.floors]
    continued = []
    for lowest in (flight for flight in flights if min(flight.landings) in draft.floors):
        flight = lowest
        while (top := max(flight.landings)) not in draft.floors and (
            onward := _onward(flight.landings[top], top, between)
        ):
            continued.append(onward.key)
            flight = replace(
                flight,
                via=onward.via if flight.via == Via.RAMP else flight.via,
                landings={**flight.landings, **onward.landings},
                accessible=flight.accessible and onward.accessible,
                restricted=flight.restricted or onward.restricted,
            )
        yield flight
    yield from (flight for flight in between if flight.key not in continued)


def _onward(point: Point, level: float, flights: list[DraftConnector]) -> DraftConnector | None:
    def gap(flight: DraftConnector) -> float:
        return math.dist(flight.landings[level], point)

    above = [flight for flight in flights if min(flight.landings) == level]
    return min((flight for flight in above if gap(flight) < HALF_LANDING), key=gap, default=None)


def _lifts(features: list[Feature]) -> Iterator[DraftConnector]:
    for lift in features:
        if lift.text("highway") == "elevator" and not isinstance(lift.geometry, LineString):
            yield DraftConnector(
                key=lift.id,
                via=Via.LIFT,
                landings=dict.fromkeys(tags.levels_of(lift), point_of(lift.geometry.centroid)),
                name=lift.text("name", "ref"),
                accessible=tags.is_accessible(lift),
                restricted=tags.is_restricted(lift),
            )
