"""Mends a draft's doors: those that are doubled, off their wall or missing."""

from collections import defaultdict
from collections.abc import Iterator

import shapely
from shapely import LineString, STRtree

from building.geometry import (
    inset,
    joined,
    length_of,
    lines_in,
    nearest_point,
    point_of,
    segments_of,
    without,
)
from building.importers.draft import Action, Draft, DraftDoor, DraftFloor, DraftSpace
from building.plan import Point, Ring, SpaceKind

ON_THE_WALL = 0.3
FARTHEST_SNAP = 1.5
THICKEST_WALL = 0.45
NARROWEST_DOOR = 0.7
SLIVER = 0.2
PILLAR_GIRTH = 10.0
# A wall that strays less than this from a straight line has no corner there.
WOBBLE = 0.15


def mend_doors(draft: Draft, floor: DraftFloor) -> None:
    spaces = [space for space in floor.spaces if space.kind != SpaceKind.VOID]
    outlines = [space.area.boundary for space in spaces]
    walls = STRtree([*outlines, *map(LineString, floor.walls.values())])
    floor.doors = list(_on_walls(draft, floor, walls))
    doors_of = _doors_by_space(floor, spaces, outlines)
    areas = STRtree([space.area for space in spaces])
    for space in spaces:
        doors = doors_of[space.key]
        if space.walled and not doors:
            near = areas.query(space.area, "dwithin", THICKEST_WALL)
            _infer_door(draft, floor, space, [spaces[i] for i in near if spaces[i] is not space])
        elif space.kind == SpaceKind.ROOM and doors and all(door.restricted for door in doors):
            space.restricted = True
    _name_doors(floor, spaces, doors_of)


def _name_doors(
    floor: DraftFloor, spaces: list[DraftSpace], doors_of: dict[str, list[DraftDoor]]
) -> None:
    """So that staff can find the one that they want to close."""
    sides = defaultdict(list)
    for space in filter(lambda space: space.name, spaces):
        for door in doors_of[space.key]:
            sides[door.key].append(space)
    for door in filter(lambda door: not door.name, floor.doors):
        named = [space for space in sides[door.key] if space.walled] or sides[door.key]
        if len(named) > 1:
            door.name = f"Door between {named[0].name} and {named[1].name}"
        elif named:
            door.name = f"Door of {named[0].name}"


def _on_walls(draft: Draft, floor: DraftFloor, walls: STRtree) -> Iterator[DraftDoor]:
    seen: dict[Point, DraftDoor] = {}
    for door in floor.doors:
        spot = shapely.Point(door.point)
        near = walls.query_nearest(spot, FARTHEST_SNAP, all_matches=False)
        if not len(near):
            draft.note(Action.SKIPPED, "Door is nowhere near a wall", floor.describe(door))
            continue
        if (wall := walls.geometries[near[0]]).distance(spot) > ON_THE_WALL:
            door.point = nearest_point(wall, door.point)
            draft.note(Action.REPAIRED, "Door moved onto its wall", floor.describe(door))
        twin = seen.setdefault((round(door.point[0], 1), round(door.point[1], 1)), door)
        if twin is door:
            yield door
        else:
            draft.note(Action.REPAIRED, "Door was drawn twice", floor.describe(door))


def _doors_by_space(
    floor: DraftFloor, spaces: list[DraftSpace], outlines: list[shapely.Geometry]
) -> dict[str, list[DraftDoor]]:
    index = STRtree([shapely.Point(door.point) for door in floor.doors])
    return {
        space.key: [
            floor.doors[i]
            for i in index.query(outline, "dwithin", THICKEST_WALL)
            if _faces(floor.doors[i], space)
        ]
        for space, outline in zip(spaces, outlines, strict=True)
    }


def _faces(door: DraftDoor, space: DraftSpace) -> bool:
    """False for the neighbour's door, just round the corner."""
    spot = shapely.Point(door.point)
    gap = space.area.boundary.distance(spot)
    corner = shapely.extract_unique_points(space.area.simplify(WOBBLE)).distance(spot)
    return bool(gap < 0.05 or gap < corner - 0.01)


def _infer_door(
    draft: Draft, floor: DraftFloor, space: DraftSpace, neighbours: list[DraftSpace]
) -> None:
    """Onto a corridor, or into the one room that surrounds it. A side room is never guessed."""
    corridors = [n for n in neighbours if n.kind == SpaceKind.CORRIDOR and not n.restricted]
    around = [n for n in neighbours if shapely.Polygon(n.area.exterior).covers(space.area)]
    rooms = [n.area for n in neighbours if n.walled and n not in corridors and n not in around]
    outside = without(joined([n.area for n in corridors or around]), [space.area, *rooms])
    pillars = [LineString(wall) for wall in floor.walls.values() if _is_pillar(wall)]
    blocked = [pillar.buffer(NARROWEST_DOOR) for pillar in pillars if pillar.dwithin(space.area, 1)]
    # Shrinking first drops the slivers of corridor that are left between rooms.
    reach = inset(inset(outside, SLIVER), -SLIVER - THICKEST_WALL)
    frontage = _longest_frontage(space, without(reach, blocked))
    if frontage:
        point = point_of(frontage.centroid)
        name = f"Door of {space.name}" if space.name else ""
        floor.doors.append(DraftDoor(f"{space.key}/door", point, inferred=True, name=name))
        draft.note(Action.INFERRED, "No door drawn; one put mid-wall", floor.describe(space))


def _is_pillar(wall: Ring) -> bool:
    return wall[0] == wall[-1] and length_of(wall) < PILLAR_GIRTH


def _longest_frontage(space: DraftSpace, reach: shapely.Geometry) -> LineString | None:
    sides = shapely.linestrings(segments_of([space.area.simplify(WOBBLE)]))
    shared = shapely.intersection(sides, reach)
    lines = [line for part in shared for line in lines_in(part) if line.length >= NARROWEST_DOOR]
    return max(lines, key=lambda line: line.length, default=None)
