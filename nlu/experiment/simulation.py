"""Makes the paper's 700 cases for a grammar. As there, the grammar alone matches none of them."""

import datetime as dt
import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from nlu.cascade import MAX_REQUEST_CHARACTERS, Cascade, Scope
from nlu.evaluation import Case
from nlu.experiment.extra import ExperimentError
from nlu.experiment.sentences import Instances
from nlu.experiment.thesaurus import Swap, Thesaurus

PER_KIND = 100
DRAWS_PER_CASE = 100
PURE_WORDS = (3, 10)
ADDED_WORDS = (1, 5)
PART_KEPT = 2 / 3
SCOPE = Scope(dt.date(2026, 1, 5))
"""Any fixed day will do, so that the seed alone decides the result."""


class Simulation:
    def __init__(
        self, cascade: Cascade, garbage: Sequence[str], thesaurus: Thesaurus, seed: int
    ) -> None:
        self._cascade, self._thesaurus = cascade, thesaurus
        self._chance = random.Random(seed)
        self._instances = Instances(cascade.rule_set, self._chance)
        self._garbage = [words for line in garbage if (words := line.split())]
        if not self._garbage:
            raise ExperimentError("The file of garbage has no words.")

    def cases(self, requests: Sequence[Case], per_kind: int = PER_KIND) -> list[Case]:
        """`requests` are what people wrote, of which the semantic cases are a sample."""
        makers: dict[str, Callable[[], Case | None]] = {
            "gibberish/pure": self._pure,
            "gibberish/whole sentence": self._whole,
            "gibberish/part of a sentence": self._part,
            **{swap.value: partial(self._feature, swap) for swap in Swap},
            "semantic": lambda: self._chance.choice(requests),
        }
        return [case for kind in makers for case in self._several(kind, makers[kind], per_kind)]

    def _several(self, kind: str, make: Callable[[], Case | None], count: int) -> list[Case]:
        cases: dict[str, Case] = {}
        for _ in range(count * DRAWS_PER_CASE):
            if (case := make()) and self._is_beyond_the_grammar(text := str(case.request)):
                cases[text] = replace(case, kind=kind)
            if len(cases) == count:
                return list(cases.values())
        raise ExperimentError(
            f"Only {len(cases)} different cases of the kind “{kind}” could be made, not {count}."
            " Give it more to draw on, or ask for fewer with --per-kind."
        )

    def _is_beyond_the_grammar(self, text: str) -> bool:
        fits = len(text) <= MAX_REQUEST_CHARACTERS
        return fits and self._cascade.exact(SCOPE.lattice(text), SCOPE) is None

    def _pure(self) -> Case:
        return Case(" ".join(self._snippet(*PURE_WORDS)), None, gibberish=1.0)

    def _whole(self) -> Case:
        instance = self._instances.draw()
        return self._with_garbage(instance.parts, instance.intent)

    def _part(self) -> Case | None:
        """None for a part that another rule has too, since it has no right answer."""
        instance = self._instances.draw()
        length = round(PART_KEPT * len(instance.parts))
        kept = self._chance.choice([slice(length), slice(-length, None)])
        is_telling = self._instances.rules_with(instance.template[kept]) == {instance.intent}
        if length == len(instance.parts) or not is_telling:
            return None
        return self._with_garbage(instance.parts[kept], instance.intent)

    def _feature(self, swap: Swap) -> Case | None:
        instance = self._instances.draw()
        text = self._instances.reworded(instance, self._thesaurus, swap)
        return Case(text, instance.intent, gibberish=0.0) if text else None

    def _with_garbage(self, parts: Sequence[str], intent: str) -> Case:
        garbage = self._snippet(*ADDED_WORDS)
        text = " ".join(self._chance.choice([[*garbage, *parts], [*parts, *garbage]]))
        return Case(text, intent, gibberish=round(len(garbage) / len(text.split()), 2))

    def _snippet(self, fewest: int, most: int) -> list[str]:
        """Neighbouring words of one line; all of it, if it is too short."""
        line, length = self._chance.choice(self._garbage), self._chance.randint(fewest, most)
        start = self._chance.randint(0, max(len(line) - length, 0))
        return line[start : start + length]
