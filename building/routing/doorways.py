"""Finds the wall that each door is in, and the two zones that it joins."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely
from shapely import STRtree

from building.geometry import Floats, inset, joined, lines_in, points_of, segments_of
from building.plan import Door, Point
from building.routing.zones import FLAT_KINDS, MARGIN, SEAM, Layout

# A door this far from a wall is taken to be in it.
OFF_THE_WALL = 0.75
THICKEST_WALL = 0.9
OWN_WALL = 0.3
# People step out to the middle of a corridor up to this wide, and otherwise a pace.
NARROW = 3.2
PACE = 0.85
# A door drawn in a corner is tried this far along its wall.
SLIDES = (0.0, 0.3, -0.3)
WALLS_TRIED = 6
OPENING_SPACING = 4.0


@dataclass(frozen=True)
class Threshold:
    """Where one stands on one side of a doorway."""

    zone: int
    point: Point


@dataclass(frozen=True)
class Doorway:
    """`door` is None where two open zones simply meet. An outside door has one side."""

    door: Door | None
    point: Point
    angle: float
    sides: tuple[Threshold, ...]


class DoorFitter:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        drawn = [np.array(wall.coords) for wall in layout.walls]
        self._walls = np.concatenate(
            [
                segments_of(patch.area for patch in layout.patches),
                *(np.stack([line[:-1], line[1:]], axis=1) for line in drawn),
            ]
        )
        self._walls = self._walls[np.hypot(*(self._walls[:, 1] - self._walls[:, 0]).T) > 0.05]
        self._lines = shapely.linestrings(self._walls)
        self._index = STRtree(self._lines)

    def fit(self, door: Door) -> Doorway:
        """The door in the nearest wall that it can open through, or else just in the nearest."""
        fallback = None
        for spot, along in self._seats(door.point):
            doorway = self._doorway(door, spot, along, THICKEST_WALL)
            if len(doorway.sides) == 2:
                return doorway
            fallback = fallback or doorway
        return fallback or Doorway(door, door.point, 0.0, ())

    def openings(self) -> Iterator[Doorway]:
        """The places where an open zone that is kept apart can be walked into."""
        patches = [patch for patch in self._layout.patches if not patch.spaces[0].walled]
        index = STRtree([patch.area for patch in patches])
        for patch in filter(lambda patch: patch.apart, patches):
            near = [patches[i] for i in index.query(patch.area, "dwithin", 2 * SEAM)]
            others = joined([other.area for other in near if other is not patch])
            edge = patch.area.boundary.intersection(inset(others, -2 * SEAM))
            for line in lines_in(edge):
                for start, end in pairwise(np.array(line.coords)):
                    yield from filter(self._is_opening, self._spread_along(start, end))

    def _spread_along(self, start: Floats, end: Floats) -> Iterator[Doorway]:
        length = math.dist(start, end)
        count = math.ceil(length / OPENING_SPACING) if length > MARGIN else 0
        for step in range(count):
            spot = start + (end - start) * (step + 0.5) / count
            yield self._doorway(None, spot, (end - start) / length, 3 * SEAM)

    def _is_opening(self, doorway: Doorway) -> bool:
        zones = {side.zone for side in doorway.sides}
        if len(zones) < 2 or any(self._layout.zones[zone].walled for zone in zones):
            return False
        crossing = shapely.LineString([side.point for side in doorway.sides])
        return not len(self._layout.wall_index.query(crossing, "intersects"))

    def _seats(self, point: Point) -> Iterator[tuple[Floats, Floats]]:
        """Spots on the walls near a point, likeliest first, each with its wall's direction."""
        spot = shapely.Point(point)
        near = self._index.query(spot, "dwithin", OFF_THE_WALL)
        gaps = shapely.distance(self._lines[near], spot)
        # A door that is plainly in one wall must not wander into the one round the corner.
        order = [i for i in np.argsort(gaps, kind="stable") if gaps[i] <= gaps.min() + MARGIN]
        for slide in SLIDES:
            for start, end in self._walls[near[order[:WALLS_TRIED]]]:
                length = math.dist(start, end)
                along = (end - start) / length
                offset = np.clip(np.dot(point - start, along) + slide, 0, length)
                yield start + along * offset, along

    def _doorway(self, door: Door | None, spot: Floats, along: Floats, wall: float) -> Doorway:
        across = np.array([-along[1], along[0]])
        sides = (self._threshold(spot, way, wall + MARGIN) for way in (across, -across))
        angle = math.degrees(math.atan2(along[1], along[0])) % 180
        return Doorway(door, (float(spot[0]), float(spot[1])), angle, tuple(filter(None, sides)))

    def _threshold(self, spot: Floats, way: Floats, reach: float) -> Threshold | None:
        """The first floor met on going straight out of a wall."""
        probe, ray = shapely.linestrings(
            [[spot, spot + way * reach], [spot, spot + way * (reach + NARROW)]]
        )
        spans = []
        for zone in self._layout.zone_index.query(probe, "intersects").tolist():
            for stretch in lines_in(self._layout.zones[zone].walkable.intersection(ray)):
                distances = [math.dist(spot, point) for point in points_of(stretch)]
                spans.append((min(distances), max(distances), zone))
        if not spans:
            return None
        near, far, zone = min(spans)
        to_middle = far - near < NARROW and self._layout.zones[zone].kind in FLAT_KINDS
        depth = (far - near) / 2 if to_middle else min(PACE, (far - near) / 2)
        x, y = (spot + way * (near + depth)).tolist()
        return None if self._is_obstructed(spot, (x, y)) else Threshold(zone, (x, y))

    def _is_obstructed(self, spot: Floats, point: Point) -> bool:
        """A door opens through its own wall, but not through a pillar that stands behind it."""
        crossed = self._layout.wall_index.query(shapely.LineString([spot, point]), "intersects")
        door = shapely.Point(spot)
        return any(self._layout.walls[wall].distance(door) > OWN_WALL for wall in crossed)
