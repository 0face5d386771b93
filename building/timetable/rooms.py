"""Matches an event's location to a room. No room is better than the wrong one."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from building.models import Place

LONGEST_LOCATION = 500
_PARTS = re.compile(r"[;,|/()\[\]]|\s[-–—]\s")
_WORDS = re.compile(r"[^\W_]+(?:\.\d+)*")
_LINKS = re.compile(r"https?://\S+")
_FILLERS = {"the", "room", "rm"}
_GOOGLE_CAPACITY = re.compile(r"\(\d+\)(?:\s*\[[^\]]*\])?")
_GOOGLE_PREFIX = re.compile(r"^([^-,;]+)-\w{1,3}-(?=.*\(\d+\))")


class Rooms:
    def __init__(self, places: Iterable[Place]) -> None:
        self._by_label: defaultdict[str, set[int]] = defaultdict(set)
        self._by_building: defaultdict[str, set[int]] = defaultdict(set)
        for place in places:
            building = place.floor.building.name if place.floor and place.floor.building else ""
            self._by_building[_key(building)].add(place.pk)
            names = [place.name, *place.aliases.splitlines()]
            labels = [*names, place.number, f"{place.number} {place.name}"]
            labels.append(f"{place.name} {place.number}")
            for label in filter(_key, labels):
                for said in (label, f"{building} {label}", f"{label} {building}"):
                    self._by_label[_key(said)].add(place.pk)

    def find(self, location: str) -> int | None:
        """The id of the one place that every part of the location agrees on."""
        location = _LINKS.sub("", location[:LONGEST_LOCATION])
        # Google names a booked room "Building-Floor-Name (seats)".
        without_seats = _GOOGLE_CAPACITY.sub("", _GOOGLE_PREFIX.sub(r"\1,", location))
        as_written = [] if _GOOGLE_PREFIX.match(location) else [_PARTS.split(location)]
        for parts in ([location], *as_written, _PARTS.split(without_seats)):
            if len(found := self._agreed([key for key in map(_key, parts) if key])) == 1:
                return found.pop()
        return None

    def _agreed(self, keys: list[str]) -> set[int]:
        rooms = [self._by_label[key] for key in keys if key in self._by_label]
        buildings = [self._by_building[key] for key in keys if key in self._by_building]
        return set.intersection(*rooms, *buildings) if rooms else set()


def _key(text: str) -> str:
    """ "Room B-12" and "b12" are one key, but "1-12" and "112" are two."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    words = " ".join(word for word in _WORDS.findall(plain) if word not in _FILLERS)
    return re.sub(r"(?<!\d) | (?!\d)", "", words)
