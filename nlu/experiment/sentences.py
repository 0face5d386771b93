"""A grammar's instantiations: how many there are, and random ones with their variables filled."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from nlu.experiment.extra import ExperimentError
from nlu.experiment.thesaurus import Swap, Thesaurus
from nlu.grammar import tree
from nlu.grammar.sampler import Sampler, Sentence
from nlu.mention import SlotType

SAMPLED = 30_000
"""Shared between the rules."""
VALUES: Mapping[SlotType, Sequence[str]] = {
    SlotType.PLACE: ("the library", "the canteen", "reception", "the dental clinic"),
    SlotType.PERSON: ("maria", "doctor okafor", "james", "my sister", "helen brooks", "wei"),
    SlotType.EVENT: ("the open day", "the seminar", "choir practice"),
    SlotType.FLOOR: ("the fifth floor", "the ground floor"),
    SlotType.BUILDING: ("the north block", "the annexe"),
    SlotType.DATE: ("monday", "next thursday", "june ninth", "this weekend", "tomorrow morning"),
    SlotType.TIME: ("nine am", "half past two", "six pm", "eleven fifteen"),
    SlotType.NUMBER: ("three", "twelve", "sixty"),
}
"""Not the values that the classifiers are trained with."""


@dataclass(frozen=True)
class Instance:
    intent: str
    template: Sentence
    parts: tuple[str, ...]
    """The words for each item of the template."""

    @property
    def text(self) -> str:
        return " ".join(self.parts)


class Instances:
    """Every rule is as likely to be drawn as any other."""

    def __init__(
        self,
        rule_set: tree.RuleSet,
        chance: random.Random,
        values: Mapping[SlotType, Sequence[str]] = VALUES,
        sampled: int = SAMPLED,
    ) -> None:
        self._chance, self._values = chance, values
        sampler, seed = Sampler(rule_set), chance.getrandbits(32)
        self._templates: dict[str, list[Sentence]] = {}
        for rule in rule_set.intents:
            sample = sampler.sample(rule, sampled // len(rule_set.intents), seed)
            if usable := [one for one in sample if self._can_fill(one)]:
                self._templates.setdefault(rule.name, []).extend(usable)
        if not self._templates:
            raise ExperimentError("No public rule of the grammar has a sentence.")
        self._written = {
            intent: "\n".join(map(_spaced, templates))
            for intent, templates in self._templates.items()
        }

    def draw(self) -> Instance:
        intent = self._chance.choice(list(self._templates))
        template = self._chance.choice(self._templates[intent])
        parts = (
            self._chance.choice(self._values[item]) if isinstance(item, SlotType) else item
            for item in template
        )
        return Instance(intent, template, tuple(parts))

    def rules_with(self, run: Sentence) -> set[str]:
        return {intent for intent, written in self._written.items() if _spaced(run) in written}

    def reworded(self, instance: Instance, thesaurus: Thesaurus, swap: Swap) -> str | None:
        """With one of the rule's own words replaced, if the thesaurus has another for any."""
        options = [
            (at, others)
            for at, item in enumerate(instance.template)
            if not isinstance(item, SlotType)
            and (others := thesaurus.replacements(item.lower(), swap))
        ]
        if not options:
            return None
        at, others = self._chance.choice(options)
        parts = instance.parts
        return " ".join([*parts[:at], self._chance.choice(others), *parts[at + 1 :]])

    def _can_fill(self, template: Sentence) -> bool:
        return all(self._values.get(item) for item in template if isinstance(item, SlotType))


def _spaced(run: Sentence) -> str:
    return f" {' '.join(f'<{item}>' if isinstance(item, SlotType) else item for item in run)} "


def count_instantiations(rule_set: tree.RuleSet) -> float:
    """A typed variable counts as one, as in the paper. Infinite with a repeat or recursion."""
    counts: dict[str, float] = {}

    def of_each(node: tree.Node) -> Iterator[float]:
        return map(count, tree.children(node))

    def count(node: tree.Node) -> float:
        match node:
            case tree.Reference(name=name):
                if name not in counts:
                    counts[name] = math.inf  # What a rule finds when it comes back to itself.
                    counts[name] = count(rule_set.rules[name].body)
                return counts[name]
            case tree.Alternatives():
                return sum(of_each(node))
            case tree.Repeat():
                return math.inf
        return math.prod(of_each(node))

    return sum(count(rule.body) for rule in rule_set.intents)
