"""The semantic stage: how close a request is to the instantiations of each rule."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from nlu.arrays import Floats
from nlu.grammar.sampler import Sampler, fill
from nlu.grammar.tree import Rule, RuleSet, Slot
from nlu.mention import Mention, SlotType
from nlu.semantic.classifier import Examples, Knowledge, Method
from nlu.text import Utterance, keys_of

MAX_EXAMPLES = 4_000
"""Training takes the cube of this in time."""
MAX_EXAMPLES_PER_RULE = 160
MIN_EXAMPLES_PER_RULE = 4

STAND_INS = {
    SlotType.PLACE: "place",
    SlotType.PERSON: "person",
    SlotType.EVENT: "event",
    SlotType.FLOOR: "floor",
    SlotType.BUILDING: "building",
}
"""Names are replaced by their type, so that the index does not grow with the directory."""
_EXAMPLE_VALUES: dict[SlotType, Sequence[str]] = {
    SlotType.PLACE: ("the office", "london", "room four", "the station", "denver", "the park"),
    SlotType.PERSON: ("anna", "david", "my boss", "mr jones", "priya", "the team", "tom"),
    SlotType.EVENT: ("the meeting", "lunch", "my appointment", "the party", "a review"),
    SlotType.FLOOR: ("the second floor", "level three"),
    SlotType.BUILDING: ("the east wing", "the main building"),
    SlotType.DATE: ("today", "tomorrow", "friday", "next week", "march third"),
    SlotType.TIME: ("three pm", "noon", "ten thirty"),
    SlotType.NUMBER: ("two", "fifteen", "forty"),
}


@dataclass(frozen=True, slots=True)
class Candidate:
    intent: str
    score: float


@dataclass(frozen=True, slots=True)
class Ranking:
    candidates: tuple[Candidate, ...]
    """Best first."""
    none_of_these: float


class SemanticIndex:
    """Rules of the same name in different grammars are one intent."""

    def __init__(
        self, rule_set: RuleSet, method: Method, knowledge: Knowledge, *, masks_names: bool
    ) -> None:
        self._intents = list(dict.fromkeys(rule.name for rule in rule_set.intents))
        values = _EXAMPLE_VALUES | {
            slot: (word,) for slot, word in STAND_INS.items() if masks_names
        }
        self._classifier = method.train(_instantiate(rule_set, self._intents, values), knowledge)
        naming = {rule.name for rule in rule_set.intents if _takes_a_name(rule_set, rule)}
        self._takes_a_name = np.array([name in naming for name in self._intents] + [True])

    def rank(
        self, utterance: Utterance, mentions: Iterable[Mention], live: Collection[str]
    ) -> Ranking:
        scores = self._scores(utterance, mentions)
        order = np.argsort(-scores[:-1], kind="stable")
        candidates = (Candidate(self._intents[row], float(scores[row])) for row in order)
        return Ranking(tuple(one for one in candidates if one.intent in live), float(scores[-1]))

    def _scores(self, utterance: Utterance, mentions: Iterable[Mention]) -> Floats:
        """A rule that takes names is compared without them, and any other with the words said."""
        as_said = " ".join(utterance.keys)
        masked = _mask(utterance, mentions)
        scores = self._classifier.scores(as_said)
        if masked == as_said:
            return scores
        return np.where(self._takes_a_name, self._classifier.scores(masked), scores)


def _mask(utterance: Utterance, mentions: Iterable[Mention]) -> str:
    words = list(utterance.keys)
    free_until = len(words)
    for mention in sorted(mentions, key=lambda one: (-one.start, -one.confidence)):
        if mention.type in STAND_INS and mention.end <= free_until:
            words[mention.start : mention.end] = [STAND_INS[mention.type]]
            free_until = mention.start
    return " ".join(words)


def _takes_a_name(rule_set: RuleSet, rule: Rule) -> bool:
    return any(isinstance(node, Slot) and node.type.is_name for node in rule_set.reachable(rule))


def _instantiate(
    rule_set: RuleSet, intents: Sequence[str], values: Mapping[SlotType, Sequence[str]]
) -> Examples:
    sampler = Sampler(rule_set)
    samples = [(rule, sampler.sample(rule, MAX_EXAMPLES_PER_RULE)) for rule in rule_set.intents]
    allowance = _fair_share([len(sentences) for _, sentences in samples])
    examples: dict[str, dict[str, None]] = defaultdict(dict)
    for rule, sentences in samples:
        turns = {slot: cycle(values[slot]) for slot in SlotType}
        for sentence in sentences[:allowance]:
            text = fill(sentence, turns)
            examples[rule.name][" ".join(keys_of(text))] = None
    texts = [text for name in intents for text in examples[name]]
    labels = np.repeat(np.arange(len(intents)), [len(examples[name]) for name in intents])
    return Examples(texts, labels, intents)


def _fair_share(sizes: Sequence[int]) -> int:
    """The most sentences that each rule can have while all together stay within the limit."""
    shares = range(MAX_EXAMPLES_PER_RULE, MIN_EXAMPLES_PER_RULE, -1)
    fitting = (one for one in shares if sum(min(one, size) for size in sizes) <= MAX_EXAMPLES)
    return next(fitting, MIN_EXAMPLES_PER_RULE)
