"""Joins the floors of a draft where stairwells and lift shafts stand on top of each other."""

from collections.abc import Iterator

import shapely
from shapely import STRtree

from building.geometry import middle_of
from building.importers.draft import Action, Draft, DraftConnector, DraftFloor, DraftSpace
from building.plan import Direction, SpaceKind, Via

KINDS = (SpaceKind.STAIRS, SpaceKind.LIFT, SpaceKind.ESCALATOR, SpaceKind.RAMP)
# The share of the smaller of two spaces that must lie over the other.
LEAST_OVERLAP = 0.2
OFF_THE_FLOOR = 2.0

Stack = dict[float, DraftSpace]


def join_floors(draft: Draft) -> None:
    draft.connectors = list(_usable(draft))
    given = list(draft.connectors)
    for kind in KINDS:
        for stack in _stacks(draft, kind, [c for c in given if c.via == kind.value]):
            draft.connectors.append(_connector(stack, Via(kind.value)))
    for connector in draft.connectors:
        if connector.via == Via.ESCALATOR and connector.direction == Direction.BOTH:
            what = "Escalator has no fixed direction; taken to run both ways"
            draft.note(Action.INFERRED, what, connector.name or connector.key)


def _usable(draft: Draft) -> Iterator[DraftConnector]:
    """The file's own connectors, with the landings that have a floor under them."""
    ground = {
        level: STRtree([space.area for space in floor.spaces if space.kind != SpaceKind.VOID])
        for level, floor in draft.floors.items()
    }
    for connector in draft.connectors:
        connector.landings = {
            level: point
            for level, point in connector.landings.items()
            if level in ground
            and len(ground[level].query(shapely.Point(point), "dwithin", OFF_THE_FLOOR))
        }
        if len(connector.landings) > 1:
            yield connector
        else:
            what = "Stairs, lift or escalator does not reach two drawn floors"
            draft.note(Action.SKIPPED, what, connector.name or connector.key)


def _stacks(draft: Draft, kind: SpaceKind, given: list[DraftConnector]) -> list[Stack]:
    stacks: list[Stack] = []
    topped_by: dict[str, Stack] = {}
    floors = [draft.floors[level] for level in sorted(draft.floors)]
    for index, floor in enumerate(floors):
        for upper, level, lower in _supports(floor, floors[:index], kind):
            if _is_given(given, {level: lower, floor.level: upper}):
                continue
            stack = topped_by.pop(lower.key, None)
            if stack is None:
                stacks.append(stack := {level: lower})
            stack[floor.level] = upper
            topped_by.setdefault(upper.key, stack)
    return stacks


def _supports(
    floor: DraftFloor, beneath: list[DraftFloor], kind: SpaceKind
) -> list[tuple[DraftSpace, float, DraftSpace]]:
    """Each shaft of a floor with those that it stands on, the best fit first.

    Stairs may pass a mezzanine, and a lift any number of floors.
    """
    found = []
    for upper in (space for space in floor.spaces if space.kind == kind):
        for below in reversed(beneath):
            fits = [
                (fit, upper, below.level, lower)
                for lower in below.spaces
                if lower.kind == kind and (fit := _overlap(upper, lower))
            ]
            found += fits
            if fits or (kind != SpaceKind.LIFT and below.level.is_integer()):
                break
    return [match[1:] for match in sorted(found, key=lambda match: -match[0])]


def _overlap(one: DraftSpace, other: DraftSpace) -> float:
    if not one.area.intersects(other.area):
        return 0.0
    shared: float = one.area.intersection(other.area).area
    return shared if shared >= LEAST_OVERLAP * min(one.area.area, other.area.area) else 0.0


def _is_given(given: list[DraftConnector], stack: Stack) -> bool:
    """Whether the file already has this ride. A second one would stay open when it is closed."""
    return any(
        all(
            level in connector.landings
            and space.area.distance(shapely.Point(connector.landings[level])) < 0.5
            for level, space in stack.items()
        )
        for connector in given
    )


def _connector(stack: Stack, via: Via) -> DraftConnector:
    spaces = list(stack.values())
    return DraftConnector(
        key=f"{spaces[0].key}+{spaces[1].key}",
        via=via,
        landings={level: middle_of(space.area) for level, space in stack.items()},
        name=spaces[0].name if len({space.name for space in spaces}) == 1 else "",
    )
