"""Turns a click or a few corners into a new space, with the doors and places that it implies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import shapely
from django.core.exceptions import ValidationError
from PIL import Image
from shapely.geometry.base import BaseGeometry

from building.editing.changes import Change
from building.geometry import lines_in, point_of, polygon_of, rings_of, rounded, segments_of
from building.models import Floor, FloorPicture
from building.models.plan import validate_line, validate_rings
from building.plan import Point, SpaceKind
from building.routing.doorways import OFF_THE_WALL
from building.sheets.tracing import trace

NEW_SPACE = -1
THICK_WALL = 0.6
NARROWEST_DOOR = 0.8


@dataclass(frozen=True)
class Shape:
    """One point is traced from the picture. With a `width`, the points are a corridor's middle."""

    kind: str
    points: Sequence[Point]
    width: float | None = None


def changes_for(floor: Floor, shape: Shape) -> list[Change]:
    kind = SpaceKind(shape.kind)
    rings = [list(map(rounded, ring)) for ring in rings_of(_outline(floor, shape))]
    validate_rings(rings)
    area = polygon_of(rings)
    drawn = [(space, polygon_of(space.rings)) for space in floor.spaces.all()]
    if any(s.kind == kind and other.hausdorff_distance(area) < 0.2 for s, other in drawn):
        raise ValidationError("This space is drawn already.")
    walled = kind == SpaceKind.ROOM
    values = {"floor_id": floor.pk, "kind": kind.value, "rings": rings, "walled": walled}
    changes = [Change("space", NEW_SPACE, None, values)]
    if walled:
        corridors = [other for space, other in drawn if space.kind == SpaceKind.CORRIDOR]
        changes += [*_doors(floor, [area], shapely.union_all(corridors)), *_occupants(floor, area)]
    elif kind == SpaceKind.CORRIDOR:
        rooms = [other for space, other in drawn if space.kind == SpaceKind.ROOM and space.walled]
        changes += _doors(floor, rooms, area)
    return changes


def _outline(floor: Floor, shape: Shape) -> shapely.Polygon:
    validate_line(shape.points, least=1)
    if len(shape.points) == 1:
        return _traced(floor, shape.points[0])
    if shape.width is None:
        validate_rings([shape.points])
        return shapely.Polygon(shape.points)
    if not 0.5 <= shape.width <= 50:
        raise ValidationError("A corridor is from 0.5 to 50 metres wide.")
    middle = shapely.LineString(shape.points)
    return middle.buffer(shape.width / 2, cap_style="square", join_style="mitre", mitre_limit=2)


def _traced(floor: Floor, point: Point) -> shapely.Polygon:
    picture = FloorPicture.objects.filter(floor=floor).exclude(cropped="").first()
    if picture is None:
        raise ValidationError("This floor has no plan to trace. Upload one, or draw the outline.")
    with Image.open(picture.cropped.path) as image:
        outline = trace(image, picture.bounds or (), point)
    if outline is None:
        raise ValidationError("The drawing shows no closed room here. Draw its outline instead.")
    return outline


def _doors(floor: Floor, rooms: list[BaseGeometry], corridors: BaseGeometry) -> Iterator[Change]:
    """A room with no door gets one in the middle of its longest wall on a corridor."""
    doors = shapely.MultiPoint(list(floor.doors.values_list("x", "y")))
    beside, ids = corridors.buffer(THICK_WALL), count(NEW_SPACE - 1, -1)
    for room in rooms:
        if not room.intersects(beside) or room.dwithin(doors, OFF_THE_WALL / 2):
            continue
        walls = shapely.intersection(shapely.linestrings(segments_of([room])), beside)
        wall = max(
            (line for one in walls for line in lines_in(one)), key=shapely.length, default=None
        )
        if wall and wall.length >= NARROWEST_DOOR:
            x, y = rounded(point_of(wall.centroid))
            yield Change(
                "door", next(ids), None, {"floor_id": floor.pk, "x": x, "y": y, "inferred": True}
            )


def _occupants(floor: Floor, room: BaseGeometry) -> Iterator[Change]:
    for pin in floor.places.filter(space=None, x__isnull=False).values("id", "space_id", "x", "y"):
        if room.contains(shapely.Point(pin["x"], pin["y"])):
            before = {"space_id": None, "x": pin["x"], "y": pin["y"]}
            yield Change("place", pin["id"], before, {"space_id": NEW_SPACE, "x": None, "y": None})
