"""Names that a recogniser may have written as other words. Only the sound can say if it did."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from nlu.english import PLAIN_WORDS, sound
from nlu.mention import Entry, SlotType
from nlu.slots.vocabulary import BROAD_WORDS
from nlu.text import Utterance, keys_of

LONGEST_SPAN = 5
LEAST_LIKENESS = 0.55


@dataclass(frozen=True, slots=True)
class SoundAlike:
    start: int
    end: int
    name: str
    """As staff wrote it."""
    sounds_like: str
    """As it is said, which is what to listen for."""
    likeness: float


class SoundAlikes:
    def __init__(self, entries: Iterable[Entry], kinds: Mapping[str, Sequence[str]]) -> None:
        forms: dict[str, tuple[str, str]] = {}
        present: set[str] = set()
        for entry in entries:
            present |= entry.kinds
            for name, said in _spoken_forms(entry):
                forms.setdefault("".join(keys_of(said)), (name, said))
        for name in (name for kind in sorted(present) for name in kinds.get(kind, ())):
            forms.setdefault("".join(keys_of(name)), (name, name))
        self._letters = [letters for letters in forms if letters.isalpha() and len(letters) > 2]
        self._forms = [forms[letters] for letters in self._letters]
        self._sounds = [sound(letters) for letters in self._letters]

    def in_request(self, utterance: Utterance) -> list[SoundAlike]:
        """The likeliest first, each name once."""
        spans = list(_spans(utterance))
        if not spans or not self._letters:
            return []
        letters = ["".join(utterance.keys[start:end]) for start, end in spans]
        scorer = Indel.normalized_similarity
        likeness = process.cdist(letters, self._letters, scorer=scorer)
        likeness += process.cdist(list(map(sound, letters)), self._sounds, scorer=scorer)
        likeness /= 2
        found = []
        for column in np.flatnonzero(likeness.max(axis=0) >= LEAST_LIKENESS):
            row = likeness[:, column].argmax()
            found.append(
                SoundAlike(*spans[row], *self._forms[column], float(likeness[row, column]))
            )
        # A long name that is half right is likelier than a short one that is.
        return sorted(found, key=lambda one: -one.likeness - 0.01 * min(len(one.name), 20))


def _spoken_forms(entry: Entry) -> Iterator[tuple[str, str]]:
    if entry.type not in {SlotType.PLACE, SlotType.PERSON, SlotType.EVENT}:
        return
    yield from ((name, name) for name in (entry.name, *entry.aliases))
    yield from ((entry.name, said) for said in entry.sounds_like)
    words = entry.name.split()
    if entry.type is SlotType.PERSON and len(words) > 1:
        yield words[-1], words[-1]
    elif len(words) > 1 and words[-1].lower() in BROAD_WORDS:
        yield (" ".join(words[:-1]),) * 2


def _spans(utterance: Utterance) -> Iterator[tuple[int, int]]:
    for start in range(len(utterance)):
        for end in range(start + 1, min(start + LONGEST_SPAN, len(utterance)) + 1):
            if not PLAIN_WORDS.issuperset(utterance.keys[start:end]):
                yield start, end
