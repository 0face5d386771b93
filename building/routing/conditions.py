"""What is closed or has moved, at one moment."""

import enum
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from building.plan import Connector, Door, Link
from building.routing.route import Closed


class Thing(enum.StrEnum):
    PLACE = "place"
    SPACE = "space"
    DOOR = "door"
    CONNECTOR = "connector"
    LINK = "link"


Target = tuple[Thing, int]
THINGS = {Door: Thing.DOOR, Connector: Thing.CONNECTOR, Link: Thing.LINK}


@dataclass(frozen=True)
class Closure:
    target: Target
    starts: datetime
    ends: datetime | None = None
    reason: str = ""


@dataclass(frozen=True)
class Move:
    place_id: int
    to_place_id: int
    starts: datetime
    ends: datetime | None = None


@dataclass(frozen=True)
class Conditions:
    closed: Mapping[Target, Closed] = field(default_factory=dict)
    moves: Mapping[int, Move] = field(default_factory=dict)

    @classmethod
    def at(
        cls, now: datetime, closures: Iterable[Closure] = (), moves: Iterable[Move] = ()
    ) -> "Conditions":
        """Closures of one thing that follow on without a gap count as one. The latest move wins."""
        closed: dict[Target, Closed] = {}
        for closure in sorted(closures, key=lambda closure: closure.starts.timestamp()):
            held = closed.get(closure.target)
            if held is None and _covers(closure, now):
                closed[closure.target] = Closed(closure.reason, closure.ends)
            elif held and held.until and _covers(closure, held.until):
                closed[closure.target] = replace(held, until=closure.ends)
        in_order = sorted(moves, key=lambda move: move.starts.timestamp())
        return cls(closed, {move.place_id: move for move in in_order if _covers(move, now)})


def target_of(through: Door | Connector | Link | None) -> Target | None:
    return (THINGS[type(through)], through.id) if through else None


def _covers(period: Closure | Move, moment: datetime) -> bool:
    # Timestamps, because Python compares two times of one zone by their wall clocks.
    instant = moment.timestamp()
    return period.starts.timestamp() <= instant and (
        period.ends is None or instant < period.ends.timestamp()
    )
