"""What the rules in context allow Whisper to say, and the sentences that prime it for them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from nlu.cascade import Cascade, Scope
from nlu.grammar.lattice import grammar_keys
from nlu.grammar.sampler import Sampler, fill
from nlu.grammar.tree import Rule, RuleSet, Slot, Token
from nlu.mention import SlotType
from nlu.slots.terms import NUMBER_WORDS
from nlu.speech.whisper import Whisper
from nlu.text import keys_of

ASKING_THE_WAY = "Where's the restroom? Take me to room 215. I'm here to see Dr. Lee."
"""With a lexicon, the prompt only sets the scene: the names come from a shortlist."""
PROMPT_WORDS = 70
PROMPT_POOL = 400
_PUNCTUATION = "a. a, a? a's a'm a'd a-a"
_DIGITS = tuple(map(str, range(1000)))
_CALENDAR_WORDS = (
    "today tomorrow tonight yesterday this next last week weekend month morning afternoon evening"
    " Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March April May"
    " June July August September October November December of the 1st 2nd 3rd 4th a.m. p.m."
    " o'clock half quarter past to noon midnight 1:00"
)


@dataclass(frozen=True)
class Constraints:
    tokens: frozenset[int]
    prompt: str


def constraints_for(cascade: Cascade, scope: Scope, whisper: Whisper) -> Constraints:
    rule_set, rules = cascade.rule_set, cascade.live_rules(scope)
    nodes = list(rule_set.reachable(*rules))
    phrases = {node.spelling for node in nodes if isinstance(node, Token)} | {_PUNCTUATION}
    slots = {node.type for node in nodes if isinstance(node, Slot)}
    if slots:
        phrases |= {*_DIGITS, *NUMBER_WORDS, "room", "oh", "Dr.", "Professor"}
    if slots & {SlotType.DATE, SlotType.TIME}:
        phrases.add(_CALENDAR_WORDS)
    prompt = ASKING_THE_WAY if scope.lexicon else _prompt(rule_set, rules)
    return Constraints(tokens_for(phrases, whisper), prompt)


def tokens_for(phrases: Iterable[str], whisper: Whisper) -> frozenset[int]:
    return frozenset().union(*map(whisper.tokens_of, phrases))


def as_sentence(text: str) -> str:
    """Written as Whisper writes, since it is scored on capitals and full stops too."""
    text = text.strip()
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def _prompt(rule_set: RuleSet, rules: Sequence[Rule]) -> str:
    """The few sentences that between them show the most of the rules' words."""
    sampler = Sampler(rule_set)
    pool = [
        fill(sentence, {})
        for rule in rules
        for sentence in sampler.sample(rule, 1 + PROMPT_POOL // len(rules))
        if not any(isinstance(item, SlotType) for item in sentence)
        and any(map(grammar_keys, sentence))
    ]
    chosen: list[str] = []
    shown: set[str] = set()

    def novelty(text: str) -> float:
        words = keys_of(text)
        return (len(set(words) - shown) - (len(words) - len(set(words)))) / math.sqrt(len(words))

    while pool and len(" ".join(chosen).split()) < PROMPT_WORDS:
        best = max(pool, key=novelty)
        if novelty(best) <= 0:
            break
        chosen.append(best)
        shown.update(keys_of(best))
    return " ".join(map(as_sentence, chosen))
