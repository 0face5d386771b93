"""Makes usable spaces out of the outlines in a file."""

from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from building.geometry import polygons_in, repaired
from building.importers.draft import Action, BadFile, Draft, DraftFloor, DraftSpace
from building.plan import SpaceKind

SMALLEST_AREA = 0.05
WIDEST_METRES = 5000
MOST_SPACES = 50_000
NO_AREA = shapely.Polygon()


def add_space(draft: Draft, floor: DraftFloor, space: DraftSpace, outline: BaseGeometry) -> bool:
    """Adds a space once for each part of an outline. The largest part keeps the key."""
    if sum(len(each.spaces) for each in draft.floors.values()) >= MOST_SPACES:
        raise BadFile(f"A building in the file has more than {MOST_SPACES:,} spaces.")
    if not outline.is_valid:
        outline = repaired(outline)
        draft.note(Action.REPAIRED, "Outline crossed itself", floor.describe(space))
    parts = [part for part in polygons_in(outline) if part.area >= SMALLEST_AREA]
    if not parts:
        if space.kind != SpaceKind.VOID:
            draft.note(Action.SKIPPED, "Outline encloses nothing", floor.describe(space))
        return False
    if not is_building_sized(outline):
        draft.note(Action.SKIPPED, "Outline is kilometres wide", floor.describe(space))
        return False
    for index, part in enumerate(sorted(parts, key=lambda part: -part.area)):
        key = f"{space.key}#{index}" if index else space.key
        floor.spaces.append(replace(space, key=key, area=part))
    return True


def is_building_sized(geometry: BaseGeometry) -> bool:
    west, south, east, north = geometry.bounds
    return bool(max(east - west, north - south) < WIDEST_METRES)
