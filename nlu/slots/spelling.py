"""Finds what a misspelt or misheard word was meant to be."""

from collections import defaultdict
from collections.abc import Mapping

from rapidfuzz import process
from rapidfuzz.distance import OSA, Indel

from nlu.english import sound

SHORTEST = 4
LONG_WORD = 9
"""From this length a word may hold two slips of the finger."""
ALIKE_IF_REAL = 0.85
"""A real word must sound the same and look nearly so: "bored room", but not "aerobics"."""
SHORTEST_IF_REAL = 7
ALIKE_IF_UNKNOWN = 0.7


class Speller:
    def __init__(self, meanings: Mapping[str, str]) -> None:
        """`meanings` leads from letters, with no spaces, to whatever they stand for."""
        self._meanings = meanings
        self._spellings = [letters for letters in meanings if len(letters) >= SHORTEST]
        self._by_sound = defaultdict(list)
        for letters in self._spellings:
            self._by_sound[sound(letters)].append(letters)

    def knows(self, letters: str) -> bool:
        return letters in self._meanings

    def by_sound(self, letters: str, *, real_words: bool) -> list[str]:
        if len(letters) < (SHORTEST_IF_REAL if real_words else SHORTEST):
            return []
        closest = process.extract(
            letters,
            self._by_sound.get(sound(letters), []),
            scorer=Indel.normalized_similarity,
            score_cutoff=ALIKE_IF_REAL if real_words else ALIKE_IF_UNKNOWN,
        )
        return [self._meanings[found] for found, score, _ in closest if score == closest[0][1]]

    def by_keystrokes(self, letters: str) -> list[str]:
        """Only for what is not a word."""
        if len(letters) <= SHORTEST:
            return []
        slips = 2 if len(letters) >= LONG_WORD else 1
        closest = process.extract(letters, self._spellings, scorer=OSA.distance, score_cutoff=slips)
        closest = [one for one in closest if one[1] == 1 or one[0][0] == letters[0]]
        return [self._meanings[found] for found, score, _ in closest if score == closest[0][1]]
