"""Binds a rule's variables in a request that is not one of its sentences."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from nlu.english import ARTICLES, PLAIN_WORDS, word_before
from nlu.grammar.lattice import Lattice
from nlu.grammar.matcher import Matcher, Part
from nlu.grammar.tree import Node, Rule, RuleSet, Sequence, Slot, Tagged, Token, walk
from nlu.mention import Binding, Mention, Named, Role, SlotType
from nlu.text import keys_of


@dataclass(frozen=True, slots=True)
class _Variable:
    tag: str
    part: Part
    cues: frozenset[str]
    """Words that lead up to it in the rule, such as "from" for an origin."""
    name_type: SlotType | None


@dataclass(frozen=True, slots=True)
class _Claim:
    is_cued: bool
    start: int
    end: int
    binding: Binding


class Binder:
    def __init__(self, rule_set: RuleSet, matcher: Matcher, rule: Rule) -> None:
        nodes = list(rule_set.reachable(rule))
        cues = {id(tagged): words for node in nodes for tagged, words in _cues_in(node)}
        self._variables = [
            _Variable(
                node.tag, matcher.part(node.item), cues.get(id(node), frozenset()), _type(node)
            )
            for node in nodes
            if isinstance(node, Tagged)
        ]

    def bind(
        self, lattice: Lattice, given: tuple[Binding, ...], *, open_names: bool
    ) -> tuple[Binding, ...]:
        """Adds to `given`. The longest find goes first; of equals, the word before it decides."""
        mentions = chain.from_iterable(lattice.mentions.values())
        lattice = Lattice(lattice.utterance, mentions, inflected=True)
        claims = [claim for one in self._variables for claim in self._claims(one, lattice)]
        claims.sort(key=lambda claim: (claim.start - claim.end, not claim.is_cued))
        if open_names:
            claims += [claim for one in self._variables for claim in _open_claims(one, lattice)]
        kept: list[_Claim] = []
        for claim in claims:
            tag, words = claim.binding.tag, claim.binding.words
            is_given = any(one.tag == tag or words in one.words for one in given)
            if not is_given and not any(_conflict(claim, other) for other in kept):
                kept.append(claim)
        return given + tuple(claim.binding for claim in sorted(kept, key=lambda claim: claim.start))

    def _claims(self, variable: _Variable, lattice: Lattice) -> Iterator[_Claim]:
        for parse in variable.part.within(lattice):
            mention = next(iter(parse.mentions), None)
            is_cued = word_before(lattice.utterance.keys, parse.start) in variable.cues
            is_aside = mention and (mention.role is not Role.WANTED or _is_a_guess(mention))
            if not is_aside or (is_cued and mention and mention.role is not Role.RULED_OUT):
                binding = Binding(variable.tag, " ".join(parse.words).lower(), mention)
                yield _Claim(is_cued, parse.start, parse.end, binding)


def _is_a_guess(mention: Mention) -> bool:
    """Any small number could be a time."""
    return not mention.type.is_name and mention.confidence < 1


def _conflict(one: _Claim, other: _Claim) -> bool:
    return one.binding.tag == other.binding.tag or (one.start < other.end and other.start < one.end)


def _open_claims(variable: _Variable, lattice: Lattice) -> Iterator[_Claim]:
    """With no lexicon, a name is the run of unusual words after one of its cues."""
    utterance = lattice.utterance
    known = {start for start, _ in lattice.mentions}
    for at, word in enumerate(utterance.keys):
        if variable.name_type is None or word not in variable.cues:
            continue
        start = end = at + 1 + (utterance.key_at(at + 1) in ARTICLES)
        while end < len(utterance) and utterance.keys[end] not in PLAIN_WORDS and end not in known:
            end += 1
        if words := utterance.written(start, end):
            mention = Mention(variable.name_type, start, end, words, Named(), 0.0)
            yield _Claim(True, start, end, Binding(variable.tag, words.lower(), mention))


def _cues_in(node: Node) -> Iterator[tuple[Tagged, frozenset[str]]]:
    if not isinstance(node, Sequence):
        return
    cues: frozenset[str] = frozenset()
    for item in node.items:
        yield from ((one, cues) for one in walk(item) if isinstance(one, Tagged) and cues)
        words = {
            key for one in walk(item) if isinstance(one, Token) for key in keys_of(one.spelling)
        }
        if not words or words - ARTICLES:
            cues = frozenset(words - ARTICLES)


def _type(node: Tagged) -> SlotType | None:
    slots = (one.type for one in walk(node) if isinstance(one, Slot))
    return next((slot for slot in slots if slot.is_name), None)
