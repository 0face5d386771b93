"""A request as a small graph of the ways in which it can be read: "12 oz" is "twelve ounce"."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from num2words import num2words

from nlu.english import stem
from nlu.mention import Mention, SlotType
from nlu.text import Utterance, keys_of, read

LONGEST_CARDINAL = 9

_ENDINGS = ("", "s", "es", "d", "ed")
_ABBREVIATIONS = {
    "oz": ("ounce", "ounces"),
    "lb": ("pound", "pounds"),
    "lbs": ("pounds",),
    "km": ("kilometers", "kilometres"),
    "min": ("minute", "minutes"),
    "mins": ("minutes",),
    "dr": ("doctor",),
    "mr": ("mister",),
    "prof": ("professor",),
}


class Lattice:
    """Nodes 0 to `end` lie between the request's words; higher ones lie inside a reading."""

    def __init__(
        self, utterance: Utterance, mentions: Iterable[Mention] = (), *, inflected: bool = False
    ) -> None:
        """If `inflected`, a word is also read with another ending: "roasted" as "roast"."""
        self.utterance = utterance
        self.end = len(utterance)
        self.words: list[list[tuple[str, int]]] = [[] for _ in range(self.end + 1)]
        self.mentions: defaultdict[tuple[int, SlotType], list[Mention]] = defaultdict(list)
        for position, key in enumerate(utterance.keys):
            for reading in self._readings(position, key):
                self._add(position, reading, position + 1)
            for form in _inflections(key) if inflected else ():
                self._add(position, (form,), position + 1)
            if position and key.isalpha():  # "check out" for "checkout"
                self._add(position - 1, (utterance.keys[position - 1] + key,), position + 1)
        for mention in mentions:
            self.mentions[mention.start, mention.type].append(mention)
        self.openings: list[set[str | SlotType]] = [{w for w, _ in edges} for edges in self.words]
        """The words and the types of mention that begin at each node."""
        for start, slot in self.mentions:
            self.openings[start].add(slot)

    @property
    def names(self) -> tuple[Mention, ...]:
        """In the order said."""
        mentions = (one for found in self.mentions.values() for one in found if one.type.is_name)
        return tuple(sorted(mentions, key=lambda one: one.start))

    def _readings(self, position: int, key: str) -> Iterator[tuple[str, ...]]:
        after_point = position > 0 and self.utterance.words[position].joint == "."
        for reading in dict.fromkeys([(key,), *_other_readings(key)]):
            yield reading
            if after_point and key.isdigit():
                yield ("point", *reading)

    def _add(self, node: int, reading: tuple[str, ...], end: int) -> None:
        for word in reading[:-1]:
            self.words[node].append((word, len(self.words)))
            node = len(self.words)
            self.words.append([])
        self.words[node].append((reading[-1], end))


def _inflections(key: str) -> set[str]:
    roots = {key.removesuffix(ending) for ending in _ENDINGS}
    forms = {root + ending for root in roots for ending in _ENDINGS}
    return {form for form in forms - {key} if form and stem(form) == stem(key)}


@lru_cache(maxsize=65_536)
def grammar_keys(spelling: str) -> tuple[str, ...]:
    """The words that a grammar's token stands for, with its digits spelt out."""
    return tuple(spelt_out(read(spelling)).split())


def spelt_out(utterance: Utterance) -> str:
    keys = utterance.keys
    return " ".join(" ".join(_other_readings(key)[0]) if key[0].isdigit() else key for key in keys)


@lru_cache(maxsize=4096)
def _other_readings(key: str) -> tuple[tuple[str, ...], ...]:
    if not key[0].isdigit():
        return tuple((word,) for word in _ABBREVIATIONS.get(key, ()))
    digits = key.rstrip("stndrh")
    one_by_one = tuple(num2words(int(digit)) for digit in digits)
    with_oh = tuple("oh" if word == "zero" else word for word in one_by_one)
    if len(digits) > LONGEST_CARDINAL or digits.startswith("0"):
        return one_by_one, with_oh
    if digits != key:
        return (keys_of(num2words(int(digits), to="ordinal")),)
    cardinal = keys_of(num2words(int(digits)))
    in_pairs = keys_of(num2words(int(digits), to="year"))
    return tuple(w for w in cardinal if w != "and"), cardinal, in_pairs, one_by_one, with_oh
