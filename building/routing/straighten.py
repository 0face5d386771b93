"""Turns the zigzag of a path through one zone into the few straight lines a person walks."""

from collections.abc import Sequence

import numpy as np
import shapely

from building.plan import Point
from building.routing.zones import MARGIN, Zone

# A person goes this many metres further to save a turn, or to keep off a wall.
TURN_METRES = 1.5
BRUSH_METRES = 2.0
BRUSH_FACTOR = 1.4
# Bounds the work on very long paths: a line skips no more corners than this.
LOOK_AHEAD = 24


def straighten(zone: Zone, path: Sequence[Point]) -> list[Point]:
    """The cheapest subsequence of a path in which each point can be seen from the last."""
    if len(path) < 3:
        return list(path)
    line = shapely.simplify(shapely.linestrings(path), MARGIN / 3, preserve_topology=False)
    points = shapely.get_coordinates(line)
    start, end = np.triu_indices(len(points), 1)
    start, end = start[end - start <= LOOK_AHEAD], end[end - start <= LOOK_AHEAD]
    clear, comfortable = zone.sightlines(np.stack([points[start], points[end]], axis=1))
    metres = np.hypot(*(points[end] - points[start]).T)
    costs = np.where(comfortable, metres, metres * BRUSH_FACTOR + BRUSH_METRES) + TURN_METRES
    usable = clear | (end - start == 1)

    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, (0,))}
    for i, j, cost in zip(
        *(column[usable].tolist() for column in (start, end, costs)), strict=True
    ):
        if j not in best or best[i][0] + cost < best[j][0]:
            best[j] = (best[i][0] + cost, (*best[i][1], j))
    return [(x, y) for x, y in points[list(best[len(points) - 1][1])].tolist()]
