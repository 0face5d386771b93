"""Finds places by what staff say is done there: "pay my tuition" for "Tuition payments"."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from nlu.english import PLAIN_WORDS, base_form, stem
from nlu.mention import Entry
from nlu.semantic.encoder import Encoder
from nlu.slots.vocabulary import BROAD_WORDS
from nlu.text import keys_of

SHARED_WORDS_BONUS = 0.25
"""Added to the cosine when the request has every word of a topic, and less for fewer."""
NAME_PENALTY = 0.1
"""Resembling a name says less than resembling a description, which was written to be matched."""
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
            for topic in _topics(entry.description) | _name_as_topic(entry.name):
                holders[topic].append(entry)
        self._topics = list(holders)
        self._holders = list(holders.values())
        self._roots = [_roots(topic) for topic in holders]
        self._vectors = np.array([pooled[0] for pooled in encoder.encode_lasting(list(holders))])

    def matching(self, text: str) -> list[Described]:
        """Best first, each entry once."""
        if not self._holders:
            return []
        keys = keys_of(text)
        content = " ".join(key for key in keys if key not in PLAIN_WORDS)
        versions = (self._encoder.encode(one)[0] for one in {" ".join(keys), content})
        cosines = np.max([self._vectors @ version for version in versions], axis=0)
        said = _roots(text)
        found = []
        for row in np.argpartition(-cosines, min(SHORTLIST, len(cosines)) - 1)[:SHORTLIST]:
            shared = np.mean(
                [any(_is_akin(root, other) for other in said) for root in self._roots[row]]
            )
            score = float(cosines[row]) + SHARED_WORDS_BONUS * float(shared)
            for entry in self._holders[row]:
                is_name = self._topics[row] in _name_as_topic(entry.name)
                found.append(Described(entry, score - NAME_PENALTY * is_name, bool(shared)))
        best = {one.entry: one for one in sorted(found, key=lambda one: one.score)}
        return sorted(best.values(), key=lambda one: (-one.score, one.entry.id))


def _topics(description: str) -> set[str]:
    """Each item of a list, and each side of an "and"."""
    items = re.split(r"[,;:\n]|\.(?:\s|$)", description)
    sides = [side for item in items for side in re.split(r"\band\b|&", item)]
    return {" ".join(keys_of(topic)) for topic in [*items, *sides] if _roots(topic)}


def _name_as_topic(name: str) -> set[str]:
    """Voter Services says what is done there; Office 351 does not."""
    return {" ".join(keys_of(name))} if _roots(name) else set()


def _is_akin(root: str, other: str) -> bool:
    return root == other or (min(len(root), len(other)) == _PREFIX - 1 and root[:4] == other[:4])


def _roots(text: str) -> set[str]:
    """Crude enough that "printers" meets "print"."""
    words = (base_form(key) for key in keys_of(text) if key.isalpha() and key not in PLAIN_WORDS)
    return {stem(word)[:_PREFIX] for word in words if word not in BROAD_WORDS}
