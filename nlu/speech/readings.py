"""Possible transcripts of one utterance, and the choice between them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rapidfuzz.distance import Indel

from nlu.cascade import MAX_REQUEST_CHARACTERS, Cascade, Scope
from nlu.english import is_real_word
from nlu.grammar.lattice import Lattice, spelt_out
from nlu.mention import SURE, Mention, SlotType

CLEAR_PARAPHRASE = 0.4
UNCROWDED = 100

# These are in natural logarithms of probability.
EXPECTED_BONUS = 3.5
"""How much likelier a request that the site can answer is taken to be than any other words."""
CLOSED_GRAMMAR_BONUS = 2.5
BONUS_PER_DOUBT = 0.8
"""The less sure the free transcript is of itself, the less it counts against the grammar."""
MAX_BONUS = 12.0
BONUS_AGAINST_A_REAL_NAME = 1.0
"""Someone who clearly asks for the aerobics lab must not be sent to the robotics lab."""
COST_PER_LETTER = 0.2
"""For differing from the free transcript. Whisper cannot score a sentence for ending too soon."""
TOO_CLOSE_TO_CALL = 2.5
SURE_WITHIN = 4.0
"""A reading that wins only by its bonus, from further behind than this, is asked about."""
SURE_ABOVE_PER_WORD = -2.2


@dataclass(frozen=True, slots=True)
class Hearing:
    text: str
    """Empty when there was no speech."""
    rivals: tuple[str, ...] = ()
    """What else it may well have been."""
    is_sure: bool = True
    """If not, the text is the best account of the sound but a poor one."""
    is_expected: bool = False


@dataclass(frozen=True)
class Reading:
    text: str
    lattice: Lattice
    names: tuple[Mention, ...]
    is_sentence: bool
    """Of the rules in context, or as good as one."""

    @classmethod
    def of(cls, text: str, cascade: Cascade, scope: Scope) -> "Reading":
        text = text[:MAX_REQUEST_CHARACTERS]
        lattice = scope.lattice(text)
        return cls(text, lattice, lattice.names, cascade.exact(lattice, scope) is not None)

    @classmethod
    def of_free(cls, text: str, cascade: Cascade, scope: Scope) -> "Reading":
        """With a lexicon, a clear paraphrase that needs no name is as good as a sentence."""
        reading = cls.of(text, cascade, scope)
        if scope.lexicon is None or reading.is_sentence or reading.names:
            return reading
        meaning = cascade.understand(reading.text, scope)
        is_clear = meaning.score >= CLEAR_PARAPHRASE and not meaning.unknown_name
        return replace(
            reading, is_sentence=is_clear and not cascade.index.takes_a_name(meaning.intent)
        )

    @cached_property
    def spelt_out(self) -> str:
        return spelt_out(self.lattice.utterance)

    @property
    def has_a_number(self) -> bool:
        return any(character.isdigit() for name in self.names for character in name.words)

    @property
    def is_expected(self) -> bool:
        """A sentence of the grammar or one with a name in it, and nothing unknown."""
        known = all(name.named.entries and name.confidence >= SURE for name in self.names)
        return known and (self.is_sentence or bool(self.names))

    @property
    def names_something_else(self) -> bool:
        """In real words, which a garbled name seldom comes out as."""
        return any(
            name.type is SlotType.PLACE
            and not name.named.entries
            and all(map(is_real_word, self.lattice.utterance.keys[name.start : name.end]))
            for name in self.names
        )


def choose(
    readings: Sequence[Reading], scores: Sequence[float], doubt: float, scope: Scope
) -> Hearing:
    """The first reading is the free transcript, and `doubt` is minus its log-probability."""
    is_closed = scope.lexicon is None  # Then the grammar lists all that is meant to be said.
    free = readings[0]
    base = BONUS_AGAINST_A_REAL_NAME if free.names_something_else else EXPECTED_BONUS
    bonus = min(base + CLOSED_GRAMMAR_BONUS * is_closed + BONUS_PER_DOUBT * doubt, MAX_BONUS)
    scored = list(zip(readings, scores, strict=True))

    def merit(reading: Reading, score: float) -> float:
        return score + bonus * reading.is_expected - COST_PER_LETTER * distance(reading, free)

    best, top = max(scored, key=lambda one: merit(*one))
    rivals = tuple(
        other.text
        for other, score in scored
        if other is not best and other.is_expected and score > top - TOO_CLOSE_TO_CALL
    )
    fits_the_sound = top >= SURE_ABOVE_PER_WORD * (best.lattice.end + 1)
    allowed_gap = 0.0 if free.names_something_else else SURE_WITHIN - _crowding(scope)
    is_sure = best is free or (fits_the_sound and top >= scores[0] - allowed_gap)
    return Hearing(best.text, rivals, is_sure, best.is_expected)


def _crowding(scope: Scope) -> float:
    """Among thousands of names, some name sounds like almost anything."""
    names = len(scope.lexicon.entries) if scope.lexicon else 0
    return math.log(max(names / UNCROWDED, 1))


def distance(one: Reading, other: Reading) -> int:
    return Indel.distance(one.spelt_out, other.spelt_out)
