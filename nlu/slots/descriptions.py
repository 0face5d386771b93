"""Finds places by what staff say is done there: "pay my tuition" for "Tuition payments"."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from nlu.english import PLAIN_WORDS, base_form, stem
from nlu.mention import Entry
from nlu.semantic.encoder import Encoder
from nlu.text import keys_of

SHARED_WORDS_BONUS = 0.25
"""Added to the cosine when the request has every word of a topic, and less for fewer."""
SHORTLIST = 12
_PREFIX = 5


@dataclass(frozen=True, slots=True)
class Described:
    entry: Entry
    score: float
    shares_a_word: bool


class Descriptions:
    def __init__(self, entries: Iterable[Entry], encoder: Encoder) -> None:
        self._encoder = encoder
        holders = defaultdict(list)
        for entry in entries:
            for topic in _topics(entry.description):
                holders[topic].append(entry)
        self._holders = list(holders.values())
        self._roots = [_roots(topic) for topic in holders]
        self._vectors = encoder.encode_lasting(list(holders))

    def matching(self, text: str) -> list[Described]:
        """Best first, each entry once."""
        if not self._holders:
            return []
        keys = keys_of(text)
        content = " ".join(key for key in keys if key not in PLAIN_WORDS)
        versions = np.array([self._encoder.encode(one) for one in {" ".join(keys), content}])
        cosines = (self._vectors @ versions.T).max(axis=1)
        said = _roots(text)
        found = []
        for row in np.argsort(-cosines)[:SHORTLIST]:
            shared = len(said & self._roots[row]) / len(self._roots[row])
            score = float(cosines[row]) + SHARED_WORDS_BONUS * shared
            found += [Described(entry, score, shared > 0) for entry in self._holders[row]]
        best = {one.entry: one for one in sorted(found, key=lambda one: one.score)}
        return sorted(best.values(), key=lambda one: (-one.score, one.entry.id))


def _topics(description: str) -> set[str]:
    """Each item of a list, and each side of an "and"."""
    items = re.split(r"[,;:\n]|\.(?:\s|$)", description)
    sides = [side for item in items for side in re.split(r"\band\b|&", item)]
    return {" ".join(keys_of(topic)) for topic in [*items, *sides] if _roots(topic)}


def _roots(text: str) -> set[str]:
    """Crude enough that "printers" meets "print"."""
    return {stem(base_form(key))[:_PREFIX] for key in keys_of(text) if key not in PLAIN_WORDS}
