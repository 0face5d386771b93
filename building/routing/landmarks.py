"""Picks something that a visitor can see at a turn."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from building.plan import Place, Point, Position, SpaceKind, Via
from building.routing.network import Network
from building.routing.route import Landmark
from building.routing.zones import SHAFT_KINDS

# Within how many metres of a turn each sort of thing is noticed.
SIGNED_RANGE = 6.0
SHAFT_RANGE = 4.0
NUMBER_RANGE = 3.0


@dataclass(frozen=True)
class Sight:
    landmark: Landmark
    point: Point
    range: float


class Landmarks:
    """Only listed places are ever named."""

    def __init__(self, network: Network, places: Iterable[Place]) -> None:
        self._network = network
        self._rooms: dict[int, Place] = {}
        self._sights: dict[int, list[Sight]] = defaultdict(list)
        for place in places:
            if place.listed and place.label:
                self._add_place(place)
        for (outside, inside), gate in network.gates.items():
            zone = network.zone_of[inside]
            if not gate.is_ride and (landmark := self._behind_door(zone)):
                self._add(network.zone_of[outside], landmark, network.points[outside])

    def room(self, zone: int) -> Place | None:
        return self._rooms.get(zone)

    def near(self, zone: int, point: Point, but: Iterable[Landmark | None]) -> Landmark | None:
        """The most striking landmark in sight of a point."""
        unwanted = set(but)
        scored = [
            (remoteness, index, sight)
            for index, sight in enumerate(self._sights.get(zone, ()))
            if (remoteness := math.dist(point, sight.point) / sight.range) < 1
            and sight.landmark not in unwanted
        ]
        for *_, sight in sorted(scored):
            line = np.array([[point, sight.point]])
            if point == sight.point or self._network.zones[zone].sightlines(line)[0][0]:
                return sight.landmark
        return None

    def _add_place(self, place: Place) -> None:
        network = self._network
        if place.pin and place.floor_id:
            if footing := network.footing(Position(place.floor_id, place.pin)):
                self._add(footing.zone, place, footing.point)
        elif place.space_id is not None:
            for zone in network.zones_of_space.get(place.space_id, ()):
                if network.zones[zone].kind == SpaceKind.ROOM:
                    self._rooms.setdefault(zone, place)

    def _behind_door(self, zone: int) -> Landmark | None:
        kind = self._network.zones[zone].kind
        return Via(kind.value) if kind in SHAFT_KINDS else self.room(zone)

    def _add(self, zone: int, landmark: Landmark, point: Point) -> None:
        self._sights[zone].append(Sight(landmark, point, _range_of(landmark)))


def _range_of(landmark: Landmark) -> float:
    if isinstance(landmark, Via):
        return SHAFT_RANGE
    return SIGNED_RANGE if landmark.has_own_name else NUMBER_RANGE
