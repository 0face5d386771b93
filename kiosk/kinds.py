"""Kinds of place: their everyday names, and which of them a directory's places are."""

import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from building.directory import PlaceEntry
from nlu.slots.terms import name_terms
from nlu.slots.vocabulary import GENERIC_WORDS, phrase_key

KINDS_FILE = Path(__file__).with_name("data") / "kinds.en.toml"
LONGEST_NAME = 5
FOR_ONE_SEX = frozenset({"mens_restroom", "womens_restroom"})


@dataclass(frozen=True, slots=True)
class Kind:
    """The fields are explained at the top of the file that they are read from."""

    names: tuple[str, ...]
    labels: tuple[str, ...]
    instead: tuple[str, ...]
    part_of: str | None
    any_will_do: bool
    broad: bool


@cache
def all_kinds() -> Mapping[str, Kind]:
    return {
        key: Kind(
            names=_listed(table["names"]),
            labels=_listed(table.get("labels", "")),
            instead=_listed(table.get("instead", "")),
            part_of=table.get("part_of"),
            any_will_do=table.get("any_will_do", False),
            broad=table.get("broad", False),
        )
        for key, table in tomllib.loads(KINDS_FILE.read_text(encoding="utf-8")).items()
    }


def _listed(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))


def kinds_of(places: Iterable[PlaceEntry]) -> dict[int, frozenset[str]]:
    """By place id. A category that is no known kind becomes a kind of its own."""
    own = {place: set(_own_kinds(place)) for place in places}
    present = set().union(*own.values())
    parts = defaultdict(set)
    for key, kind in all_kinds().items():
        if kind.part_of:
            parts[kind.part_of].add(key)
    for place, kinds in own.items():
        for whole, its_parts in parts.items():
            if kinds & its_parts:
                kinds.add(whole)
            elif whole in kinds:  # A restroom for everyone is also the men's and the women's.
                kinds.update(its_parts - present, its_parts & FOR_ONE_SEX)
        if "restroom" in kinds and place.accessible and "accessible_restroom" not in present:
            kinds.add("accessible_restroom")
        elif not place.accessible:
            kinds.discard("accessible_restroom")
    return {place.id: frozenset(kinds) for place, kinds in own.items()}


def everyday_names(kinds: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """For every shipped kind, and for those of `kinds` that are staff's own categories."""
    return {kind: (kind,) for kind in kinds} | {key: one.names for key, one in all_kinds().items()}


def _own_kinds(place: PlaceEntry) -> Iterator[str]:
    for name in (place.name, *place.aliases):
        yield from _kinds_in(name)
    yield from _kinds_in(place.category)
    if place.category and _key(place.category) not in _marks():
        yield place.category.casefold()
    # "Lost and found" as a whole item of the description makes it that kind of place.
    for item in place.description.replace(".", ",").replace(";", ",").split(","):
        if (kind := _marks().get(_key(item))) and not all_kinds()[kind].any_will_do:
            yield kind


@lru_cache(maxsize=32_768)
def _kinds_in(name: str) -> frozenset[str]:
    """The kind nearest the end counts: the Library Café is a café, but no library."""
    found = set()
    terms = name_terms(name)
    end = len(terms)
    while end:
        starts = range(max(0, end - LONGEST_NAME), end)
        marked = ((start, _marks().get(phrase_key(terms[start:end]))) for start in starts)
        start, kind = next((one for one in marked if one[1]), (end - 1, None))
        last = terms[end - 1]
        if kind and not (last.is_plain and end - start == 1):
            found.add(kind)
            if not all_kinds()[kind].broad and not (start and terms[start].key == "and"):
                break
        elif not _is_trimming(last.key) and end - 1 and terms[end - 2].key not in {"of", "for"}:
            break
        end = start
    return frozenset(found)


def _is_trimming(key: str) -> bool:
    """Whether a name's last word leaves the word before it to say what the place is."""
    return key in GENERIC_WORDS or key in _TRIMMINGS or len(key) <= 2 or not key.isalpha()


_TRIMMINGS = frozenset(
    {"north", "south", "east", "west", "wing", "main", "upper", "lower", "floor", "level"}
    | {"ground", "staff", "public", "visitor", "and", "of", "for", "the", "point", "station"}
)


@cache
def _marks() -> dict[str, str]:
    return {_key(name): key for key, one in all_kinds().items() for name in one.names + one.labels}


def _key(name: str) -> str:
    return phrase_key(name_terms(name))
