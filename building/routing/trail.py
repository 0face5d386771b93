"""Turns a path of nodes into stretches of walking, and the rides between them."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from building.geometry import length_of
from building.plan import Point, Storey, Via
from building.routing import pace
from building.routing.anchors import Anchor
from building.routing.network import Gate, Network
from building.routing.route import Leg
from building.routing.straighten import straighten


@dataclass
class Crossing:
    """The way across one zone."""

    zone: int
    points: list[Point]


@dataclass
class Stretch:
    """A walk on one floor, and the ride that follows it unless it is the last."""

    floor: Storey
    crossings: list[Crossing] = field(default_factory=list)
    ride: Gate | None = None

    @property
    def points(self) -> list[Point]:
        return [point for crossing in self.crossings for point in crossing.points]


def trace(network: Network, origin: Anchor, path: list[int], goal: Anchor) -> list[Stretch]:
    if not path:
        zone = min(origin.zones & goal.zones)
        point = origin.point or network.zones[zone].walkable.representative_point().coords[0]
        return [Stretch(network.storey_of_zone[zone], [Crossing(zone, [(point[0], point[1])])])]
    stretches = _split(network, path)
    if origin.point:
        stretches[0].crossings[0].points.insert(0, origin.point)
    if goal.point:
        stretches[-1].crossings[-1].points.append(goal.point)
    for stretch in stretches:
        for crossing in stretch.crossings:
            crossing.points = straighten(network.zones[crossing.zone], crossing.points)
    return _join_rides(stretches)


def legs_of(stretches: list[Stretch]) -> tuple[Leg, ...]:
    legs = []
    for stretch, following in zip(stretches, [*stretches[1:], None], strict=True):
        points = tuple(stretch.points)
        legs.append(Leg(stretch.floor, Via.WALK, points * (1 + (len(points) == 1))))
        if stretch.ride and following:
            ends = (points[-1], following.points[0])
            legs.append(Leg(stretch.floor, stretch.ride.via, ends, following.floor))
    return tuple(legs)


def measure(stretches: list[Stretch]) -> tuple[float, float]:
    """Metres and seconds."""
    walked = sum(length_of(stretch.points) for stretch in stretches)
    rides = [stretch.ride for stretch in stretches if stretch.ride]
    return (
        walked + sum(ride.metres for ride in rides),
        walked / pace.METRES_PER_SECOND + sum(ride.seconds for ride in rides),
    )


def _split(network: Network, path: list[int]) -> list[Stretch]:
    stretches: list[Stretch] = []
    for previous, node in pairwise([-1, *path]):
        zone, gate = network.zone_of[node], network.gates.get((previous, node))
        if gate and gate.is_ride:
            stretches[-1].ride = gate
        if not stretches or stretches[-1].ride:
            stretches.append(Stretch(network.storey_of_zone[zone]))
        crossings = stretches[-1].crossings
        if gate or not crossings:
            crossings.append(Crossing(zone, []))
        crossings[-1].points.append(network.points[node])
    return stretches


def _join_rides(stretches: list[Stretch]) -> list[Stretch]:
    """Going on past a landing of the same staircase is one ride, not two."""
    joined = stretches[:1]
    for stretch in stretches[1:]:
        before, after = joined[-1].ride, stretch.ride
        if before and after and before.through is after.through and len(stretch.crossings) == 1:
            joined[-1].ride = replace(
                before, seconds=before.seconds + after.seconds, metres=before.metres + after.metres
            )
        else:
            joined.append(stretch)
    return joined
