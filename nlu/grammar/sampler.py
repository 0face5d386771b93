"""Draws sentences from a rule, with a seed, without ever expanding it."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Mapping

from nlu.grammar.recursion import Shortest
from nlu.grammar.tree import (
    Alternatives,
    Node,
    Reference,
    Repeat,
    Rule,
    RuleSet,
    Sequence,
    Slot,
    Tagged,
    Token,
)
from nlu.mention import SlotType

Sentence = tuple[str | SlotType, ...]
"""Tokens as the grammar spells them, and typed rules still to be filled."""

REPEAT_CHANCE = 0.4
MAX_STEPS = 2_000
"""A draw that recursion or nesting makes longer than this is given up."""
MAX_FRUITLESS_DRAWS = 20


class Sampler:
    def __init__(self, rule_set: RuleSet) -> None:
        self._rules = rule_set.rules
        self._shortest = Shortest(rule_set.rules)
        self._open_choices: dict[int, list[int]] = {}

    def sample(self, rule: Rule, count: int, seed: int = 0) -> list[Sentence]:
        """Up to `count` different sentences. Other rules of the grammar do not affect them."""
        if self._shortest.of(rule.body) == math.inf:
            return []
        chance = random.Random(f"{seed} {rule.name}")
        taken: Counter[tuple[int, int]] = Counter()
        sentences: dict[Sentence, None] = {}
        fruitless = 0
        while len(sentences) < count and fruitless < MAX_FRUITLESS_DRAWS:
            sentence = self._draw(rule.body, chance, taken)
            if sentence and sentence not in sentences:
                sentences[sentence], fruitless = None, 0
            else:
                fruitless += 1
        return list(sentences)

    def _draw(
        self, body: Node, chance: random.Random, taken: Counter[tuple[int, int]]
    ) -> Sentence | None:
        sentence: list[str | SlotType] = []
        pending = [body]
        for _ in range(MAX_STEPS):
            if not pending:
                return tuple(sentence)
            match node := pending.pop():
                case Token():
                    sentence.append(node.spelling)
                case Slot():
                    sentence.append(node.type)
                case Reference():
                    pending.append(self._rules[node.name].body)
                case Sequence():
                    pending.extend(reversed(node.items))
                case Alternatives():
                    pending.append(self._choose(node, chance, taken))
                case Repeat() if chance.random() < REPEAT_CHANCE:
                    pending.extend([node, node.item])
                case Repeat() | Tagged():
                    pending.append(node.item)
        return None

    def _choose(
        self, node: Alternatives, chance: random.Random, taken: Counter[tuple[int, int]]
    ) -> Node:
        """Favours what has had less than its share, so that a small sample covers the rule."""
        if id(node) not in self._open_choices:
            self._open_choices[id(node)] = [
                index for index, item in enumerate(node.items) if self._shortest.of(item) < math.inf
            ]
        index = min(
            self._open_choices[id(node)],
            key=lambda index: (
                (taken[id(node), index] + 1.5 * chance.random()) / node.weights[index]
            ),
        )
        taken[id(node), index] += 1
        return node.items[index]


def fill(sentence: Sentence, values: Mapping[SlotType, Iterator[str]]) -> str:
    return " ".join(next(values[item]) if isinstance(item, SlotType) else item for item in sentence)
