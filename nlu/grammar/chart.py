"""Earley's algorithm, cheapest item first. It is polynomial whatever the grammar.

Allowing edits turns the same search into one for the nearest sentence.
"""

import heapq
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Indel

from nlu.english import sound
from nlu.grammar.lattice import Lattice
from nlu.grammar.network import Automaton, State, TagEdge
from nlu.mention import Mention, SlotType

OPEN_WORD_COST = 1e-2
"""Open text takes as few words as it can."""
DOUBT_COST = 1e-2
"""Of two mentions that fit, the surer one is taken."""


@dataclass(frozen=True, slots=True)
class Said:
    """A word of the grammar. The later words of a token have no spelling of their own."""

    spelling: str


@dataclass(frozen=True, slots=True)
class OpenText:
    type: SlotType
    start: int
    end: int


Step = Said | Mention | OpenText | TagEdge
Trail = Step | tuple["Trail", "Trail"] | None


class Item(NamedTuple):
    cost: float
    """From the start of the request, which makes it the order of the search."""
    order: int
    inside: float
    """From the start of this rule alone."""
    state: State
    origin: int
    node: int
    trail: Trail
    wording: int
    """A hash of the words so far, which tells one sentence from another."""


@dataclass(frozen=True, slots=True)
class Allowance:
    edits: float = 0.0
    """The total cost of words that may be dropped, added or replaced."""
    open_types: frozenset[SlotType] = frozenset()
    """Typed rules that take any words."""
    open_words: int = 20
    sentences: int = 1
    """How many different sentences to keep for the same words."""


def steps(trail: Trail) -> Iterator[Step]:
    pending = [trail]
    while pending:
        part = pending.pop()
        if isinstance(part, tuple):
            pending.extend(reversed(part))
        elif part is not None:
            yield part


class Chart:
    def __init__(self, lattice: Lattice, allowance: Allowance) -> None:
        self._lattice = lattice
        self._allowance = allowance
        self._agenda: list[Item] = []
        self._order = itertools.count()
        self._done: dict[tuple[State, int, int], set[int]] = defaultdict(set)
        self._waiting: dict[tuple[Automaton, int], list[tuple[Item, State]]] = defaultdict(list)
        self._completed: dict[tuple[Automaton, int], list[Item]] = defaultdict(list)

    def completions(self, rules: Iterable[Automaton], starts: Iterable[int]) -> Iterator[Item]:
        """Each way in which a rule covers some words, cheapest first."""
        for start, rule in itertools.product(starts, rules):
            if self._may_begin(rule, start):
                self._predict(rule, start, 0.0)
        while self._agenda:
            item = heapq.heappop(self._agenda)
            if self._is_done(item.state, item.origin, item.node, item.wording):
                continue
            self._done[item.state, item.origin, item.node].add(item.wording)
            self._scan(item)
            self._descend(item)
            if self._allowance.edits:
                self._edit(item)
            if item.state.completes:
                self._complete(item.state.completes, item)
                yield item

    def _may_begin(self, rule: Automaton, node: int) -> bool:
        if rule.can_be_empty or self._allowance.edits:
            return True
        fits = not rule.openings.isdisjoint(self._lattice.openings[node])
        return fits or not rule.openings.isdisjoint(self._allowance.open_types)

    def _predict(self, rule: Automaton, node: int, cost: float) -> None:
        item = Item(cost, next(self._order), 0.0, rule.entry, node, node, None, 0)
        heapq.heappush(self._agenda, item)

    def _advance(
        self, item: Item, state: State, node: int, cost: float, step: Step | Item | None
    ) -> None:
        """`step` is what was passed on the way, which may be a whole rule."""
        total, inside = item.cost + cost, item.inside + cost
        if total > (self._allowance.edits or total) or self._is_dead_end(state, node):
            return
        wording = item.wording
        if isinstance(step, Said | Item) and self._allowance.sentences > 1:
            wording = hash((wording, step.wording if isinstance(step, Item) else step.spelling))
        if not self._is_done(state, item.origin, node, wording):
            trail = (item.trail, step.trail if isinstance(step, Item) else step)
            following = Item(
                total, next(self._order), inside, state, item.origin, node, trail, wording
            )
            heapq.heappush(self._agenda, following)

    def _is_done(self, state: State, origin: int, node: int, wording: int) -> bool:
        known = self._done.get((state, origin, node), ())
        return len(known) >= self._allowance.sentences or wording in known

    def _is_dead_end(self, state: State, node: int) -> bool:
        """Most states only wait for a word, and dropping them here saves most of the work."""
        if state.jumps or state.calls or state.slots or state.completes or self._allowance.edits:
            return False
        return state.words.keys().isdisjoint(self._lattice.openings[node])

    def _scan(self, item: Item) -> None:
        for word, node in self._lattice.words[item.node]:
            for state, spelling in item.state.words.get(word, ()):
                self._advance(item, state, node, 0.0, Said(spelling))
        for slot, state in item.state.slots:
            for mention in self._lattice.mentions.get((item.node, slot), ()):
                doubt = DOUBT_COST * (1 - mention.confidence)
                self._advance(item, state, mention.end, doubt, mention)
            if slot in self._allowance.open_types:
                last = min(self._lattice.end, item.node + self._allowance.open_words)
                for end in range(item.node + 1, last + 1):
                    cost = OPEN_WORD_COST * (1 + end - item.node)
                    self._advance(item, state, end, cost, OpenText(slot, item.node, end))

    def _descend(self, item: Item) -> None:
        for state, cost, edge in item.state.jumps:
            self._advance(item, state, item.node, cost, edge)
        for rule, state in item.state.calls:
            if not self._may_begin(rule, item.node):
                continue
            waiting = self._waiting[rule, item.node]
            if not waiting:
                self._predict(rule, item.node, item.cost)
            waiting.append((item, state))
            for done in self._completed.get((rule, item.node), ()):
                self._advance(item, state, done.node, done.inside, done)

    def _complete(self, rule: Automaton, done: Item) -> None:
        self._completed[rule, done.origin].append(done)
        for item, state in self._waiting.get((rule, done.origin), ()):
            self._advance(item, state, done.node, done.inside, done)

    def _edit(self, item: Item) -> None:
        heard = self._lattice.utterance.key_at(item.node)
        if heard:
            self._advance(item, item.state, item.node + 1, _presence_cost(heard), None)
        for word, arcs in item.state.words.items():
            for state, spelling in arcs:
                self._advance(item, state, item.node, _presence_cost(word), Said(spelling))
                if heard:
                    cost = _replacement_cost(heard, word)
                    self._advance(item, state, item.node + 1, cost, Said(spelling))


def _presence_cost(word: str) -> float:
    """Short words are the ones that a recogniser drops and invents."""
    return min(1.0, 0.4 + 0.15 * len(word))


@lru_cache(maxsize=65_536)
def _replacement_cost(heard: str, word: str) -> float:
    in_letters = Indel.normalized_distance(heard, word)
    return 0.2 + (in_letters + Indel.normalized_distance(sound(heard), sound(word))) / 2
