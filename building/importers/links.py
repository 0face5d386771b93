"""Finds the doors that lead from one building of a file straight into another."""

from itertools import permutations

import shapely
from shapely import STRtree

from building.importers.draft import Action, Draft, DraftLink
from building.plan import SpaceKind

THICKEST_WALL = 0.6


def find_links(drafts: list[Draft]) -> list[DraftLink]:
    """Levels are compared by height, so the two floors may be labelled differently."""
    corridors = {
        (index, level): STRtree([s.area for s in floor.spaces if s.kind == SpaceKind.CORRIDOR])
        for index, draft in enumerate(drafts)
        for level, floor in draft.floors.items()
    }
    links: dict[tuple[float, ...], DraftLink] = {}
    for one, other in permutations(range(len(drafts)), 2):
        for level in drafts[one].floors.keys() & drafts[other].floors.keys():
            floor = drafts[one].floors[level]
            doors = [door for door in floor.doors if not door.restricted and door.one_way is None]
            spots = [shapely.Point(door.point) for door in doors] or [shapely.Point()]
            here, there = (
                set(corridors[index, level].query(spots, "dwithin", THICKEST_WALL)[0].tolist())
                for index in (one, other)
            )
            for door in (doors[i] for i in sorted(here & there)):
                link = DraftLink(door.key, (one, other), level, door.point, door.accessible)
                if links.setdefault((level, *map(round, door.point)), link) is link:
                    what = "Door links two buildings"
                    drafts[one].note(Action.INFERRED, what, floor.describe(door))
    return list(links.values())
