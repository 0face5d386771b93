"""What OpenStreetMap's Simple Indoor Tagging means."""

import math
import re

from building.importers.categories import category_of, default_name
from building.importers.draft import DraftPlace
from building.importers.features import Feature
from building.plan import SpaceKind

HIGHEST_LEVEL = 200
NUMBER = r"[+-]?\d+(?:\.\d+)?"
LEVEL_RANGE = re.compile(rf"({NUMBER})(?:\s*-\s*({NUMBER}))?")
DECIMAL_COMMA = re.compile(r"(?<![\d,.])(\d),(25|5|75)(?![\d,.])")

PASSAGE_ROOMS = ("corridor", "hallway", "lobby", "foyer", "entrance", "vestibule")
FOOTWAYS = ("footway", "corridor", "pedestrian", "path")
BARRIERS = ("wall", "handrail", "railing", "fence", "glass", "guard_rail")
PURPOSES = ("amenity", "healthcare", "shop", "office", "tourism", "leisure", "emergency", "room")


def parse_levels(text: str) -> list[float]:
    """ "-1;0", "0-3" and "0,5", from the lowest up. Empty for what cannot be read."""
    text = DECIMAL_COMMA.sub(r"\1.\2", re.sub("[\u2212\u2013]", "-", text))
    levels: set[float] = set()
    for part in filter(None, map(str.strip, re.split("[;,]", text))):
        match = LEVEL_RANGE.fullmatch(part)
        if match is None:
            return []
        low, high = sorted((float(match[1]), float(match[2] or match[1])))
        if max(-low, high) > HIGHEST_LEVEL:
            return []
        levels.update((low + 0.0, high + 0.0), map(float, range(math.ceil(low), math.ceil(high))))
    return sorted(levels)


def levels_of(feature: Feature) -> list[float]:
    """Every level that a feature is on, or is repeated on."""
    levels, repeats = (parse_levels(feature.text(key)) for key in ("level", "repeat_on"))
    rises = [level - levels[0] for level in levels] or [0.0]
    return sorted({*levels, *(start + rise for start in repeats for rise in rises)})


def space_kind(feature: Feature) -> SpaceKind | None:
    """The kind of space that a closed outline is, if it is one."""
    indoor, room = feature.text("indoor"), feature.text("room")
    if indoor not in ("room", "area", "corridor") and not _is_implied_space(feature):
        return None
    if "elevator" in (feature.text("highway"), feature.text("building:part"), room):
        return SpaceKind.LIFT
    if is_set(feature, "conveying") or room == "escalator":
        return SpaceKind.ESCALATOR
    if is_set(feature, "stairs") or room in ("stairs", "staircase", "stairwell"):
        return SpaceKind.STAIRS
    if feature.text("stairwell") == "yes" or feature.text("highway") == "steps":
        return SpaceKind.STAIRS
    if {room, feature.text("area")} & {"void", "shaft"} or is_set(feature, "open_to_below"):
        return SpaceKind.VOID
    if indoor in ("area", "corridor") or room in PASSAGE_ROOMS:
        return SpaceKind.CORRIDOR
    return SpaceKind.ROOM if indoor == "room" or _is_premises(feature) else SpaceKind.CORRIDOR


def is_walled(feature: Feature) -> bool:
    return feature.text("indoor") == "room" or space_kind(feature) == SpaceKind.ROOM


def is_obstacle(feature: Feature) -> bool:
    return (
        feature.text("indoor") in ("wall", "column", "void")
        or feature.text("barrier") in BARRIERS
        or feature.text("amenity") == "fountain"
        or feature.text("tourism") == "artwork"
    )


def is_door(feature: Feature) -> bool:
    return (
        bool(feature.text("door"))
        or is_set(feature, "entrance")
        or "door" in (feature.text("indoor"), feature.text("barrier"))
    )


def is_footway(feature: Feature) -> bool:
    return feature.text("highway") in FOOTWAYS


def is_restricted(feature: Feature) -> bool:
    return (
        feature.text("foot", "access") in ("private", "no", "staff", "employees", "emergency")
        or feature.text("entrance", "exit") == "emergency"
    )


def is_accessible(feature: Feature) -> bool:
    return feature.text("wheelchair") != "no"


def is_set(feature: Feature, key: str) -> bool:
    return feature.text(key) not in ("", "no")


def width_of(feature: Feature, usual: float) -> float:
    match = re.fullmatch(r"(\d+(?:[.,]\d+)?) ?m?", feature.text("width", "door:width"))
    width = float(match[1].replace(",", ".")) if match else usual
    return width if 0.5 <= width <= 20 else usual


def names_of(feature: Feature) -> list[str]:
    keys = ("name", "name:en", "short_name", "alt_name", "official_name", "loc_name")
    names = [feature.text("name"), *(n for k in keys[1:] for n in feature.text(k).split(";"))]
    return list(dict.fromkeys(filter(None, map(str.strip, names))))


def place_of(feature: Feature, key: str) -> DraftPlace:
    """A directory entry, with a blank label where there is nothing to call it."""
    code = feature.text(*PURPOSES)
    is_shop = is_set(feature, "shop") and not feature.text("amenity")
    category = "Shop" if is_shop else category_of(code)
    number = feature.text("ref", "local_ref", "room:ref")
    female, male = is_set(feature, "female"), is_set(feature, "male")
    names = [name for name in names_of(feature) if name != number]
    wheelchair = feature.text("toilets:wheelchair") if code == "toilets" else ""
    wheelchair = wheelchair or feature.text("wheelchair")
    return DraftPlace(
        key=key,
        name=names[0] if names else default_name(category, female=female, male=male),
        number=number,
        category=category,
        aliases=tuple(names[1:]),
        accessible={"yes": True, "designated": True, "no": False}.get(wheelchair),
    )


def _is_premises(feature: Feature) -> bool:
    """A shop or the like, drawn indoors but not tagged as a room."""
    indoors = feature.text("indoor") == "yes" and not is_obstacle(feature)
    return is_set(feature, "room") or bool(
        indoors and feature.text(*PURPOSES) and names_of(feature)
    )


def _is_implied_space(feature: Feature) -> bool:
    paved = is_footway(feature) or feature.text("highway") == "steps" or is_set(feature, "tunnel")
    return bool(feature.text("level")) and (
        _is_premises(feature)
        or "elevator" in (feature.text("highway"), feature.text("building:part"))
        or "platform" in (feature.text("railway"), feature.text("public_transport"))
        or feature.text("stairwell") == "stair_landing"
        or (paved and (is_set(feature, "area") or feature.text("type") == "multipolygon"))
    )
