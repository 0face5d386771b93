"""What the rules in context allow Whisper to say, and the sentences that prime it for them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from nlu.grammar.sampler import Sampler, fill
from nlu.grammar.tree import Rule, RuleSet, Slot, Token
from nlu.mention import SlotType
from nlu.slots.terms import NUMBER_WORDS
from nlu.speech.whisper import Whisper
from nlu.text import keys_of

PROMPT_SENTENCES = 3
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


def constraints_for(rule_set: RuleSet, rules: Sequence[Rule], whisper: Whisper) -> Constraints:
    nodes = [node for rule in rules for node in rule_set.reachable(rule)]
    phrases = {node.spelling for node in nodes if isinstance(node, Token)} | {_PUNCTUATION}
    slots = {node.type for node in nodes if isinstance(node, Slot)}
    if slots:
        phrases |= {*_DIGITS, *NUMBER_WORDS, "room", "oh", "Dr.", "Professor"}
    if slots & {SlotType.DATE, SlotType.TIME}:
        phrases.add(_CALENDAR_WORDS)
    return Constraints(tokens_for(phrases, whisper), _prompt(rule_set, rules))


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
        for rule in rules[:PROMPT_SENTENCES]
        for sentence in sampler.sample(rule, 100)
        if not any(isinstance(item, SlotType) for item in sentence)
    ]
    chosen: list[str] = []
    shown: set[str] = set()
    while pool and len(chosen) < PROMPT_SENTENCES:
        chosen.append(max(pool, key=lambda text: len(set(keys_of(text)) - shown)))
        pool.remove(chosen[-1])
        shown.update(keys_of(chosen[-1]))
    return " ".join(map(as_sentence, chosen))
