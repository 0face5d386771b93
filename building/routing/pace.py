"""How long things take a visitor, in seconds, and how far they are."""

import math

from building.plan import Link, Point, Via

METRES_PER_SECOND = 1.2
DOOR_SECONDS = 2.0
BOARDING_SECONDS = {Via.LIFT: 30.0, Via.STAIRS: 0.0, Via.ESCALATOR: 0.0, Via.RAMP: 0.0}
SECONDS_PER_LEVEL = {Via.LIFT: 4.0, Via.STAIRS: 20.0, Via.ESCALATOR: 16.0, Via.RAMP: 45.0}
METRES_PER_LEVEL = {Via.LIFT: 0.0, Via.STAIRS: 8.0, Via.ESCALATOR: 7.0, Via.RAMP: 45.0}


def ride_metres(via: Via, levels: float, start: Point, end: Point) -> float:
    return 0.0 if via == Via.LIFT else max(METRES_PER_LEVEL[via] * levels, math.dist(start, end))


def ride_seconds(via: Via, levels: float, metres: float) -> float:
    walking = metres / METRES_PER_SECOND
    return BOARDING_SECONDS[via] + max(SECONDS_PER_LEVEL[via] * levels, walking)


def link_metres(link: Link) -> float:
    return math.dist(link.start.point, link.end.point) if link.metres is None else link.metres
