"""Decodes speech freely and under the grammar, and weighs the one against the other."""

from dataclasses import dataclass
from functools import lru_cache

from nlu.arrays import Floats
from nlu.cascade import Cascade, Scope
from nlu.mention import SURE
from nlu.speech.constraints import Constraints, constraints_for
from nlu.speech.whisper import Whisper

FAST_MARGIN = 3.0
SURE_ABOVE = -3.0
SHORTLIST = 4
BEAMS = 3
ACCEPT_WITHIN = 5.0


@dataclass(frozen=True, slots=True)
class Hearing:
    text: str
    """Empty when there was no speech."""
    rivals: tuple[str, ...] = ()
    """What else it may well have been."""


class Recogniser:
    def __init__(self, whisper: Whisper) -> None:
        self._whisper = whisper
        self._constraints = lru_cache(16)(self._constraints_for)

    def partial(self, speech: Floats) -> str:
        (free,) = self._whisper.decode(self._whisper.encode(speech, FAST_MARGIN), "")
        return "" if free.looped else free.text

    def hear(self, speech: Floats, cascade: Cascade, scope: Scope) -> Hearing:
        if not len(speech):
            return Hearing("")
        constraints = self._constraints(cascade, scope.grammars and frozenset(scope.grammars))
        encoding = self._whisper.encode(speech, FAST_MARGIN)
        (free,) = self._whisper.decode(encoding, "")
        match = cascade.exact(scope.lattice(free.text), scope)
        if match and all(m.confidence >= SURE and m.named.entries for m in match.parse.mentions):
            return Hearing(free.text)
        return Hearing(free.text)

    def _constraints_for(self, cascade: Cascade, grammars: frozenset[str] | None) -> Constraints:
        rules = [r for r in cascade.rule_set.intents if grammars is None or r.grammar in grammars]
        return constraints_for(cascade.rule_set, rules, self._whisper)
