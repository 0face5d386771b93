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


@dataclass(frozen=True, slots=True)
class Allowance:
    edits: float = 0.0
    """The total cost of words that may be dropped, added or replaced."""
    open_types: frozenset[SlotType] = frozenset()
    """Typed rules that take any words."""
    open_words: int = 20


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
        self._done: set[tuple[State, int, int]] = set()
        self._waiting: dict[tuple[Automaton, int], list[tuple[Item, State]]] = defaultdict(list)
        self._completed: dict[tuple[Automaton, int], list[Item]] = defaultdict(list)

    def completions(self, rules: Iterable[Automaton], starts: Iterable[int]) -> Iterator[Item]:
        """Each way in which a rule covers some words, cheapest first."""
        for start, rule in itertools.product(starts, rules):
            self._predict(rule, start, 0.0)
        while self._agenda:
            item = heapq.heappop(self._agenda)
            key = (item.state, item.origin, item.node)
            if key in self._done:
                continue
            self._done.add(key)
            self._scan(item)
            self._descend(item)
            if self._allowance.edits:
                self._edit(item)
            if item.state.completes:
                self._complete(item.state.completes, item)
                yield item

    def _predict(self, rule: Automaton, node: int, cost: float) -> None:
        if not self._is_dead_end(rule.entry, node):
            item = Item(cost, next(self._order), 0.0, rule.entry, node, node, None)
            heapq.heappush(self._agenda, item)

    def _advance(self, item: Item, state: State, node: int, cost: float, step: Trail) -> None:
        if self._allowance.edits and item.cost + cost > self._allowance.edits:
            return
        if self._is_dead_end(state, node) or (state, item.origin, node) in self._done:
            return
        total, inside, trail = item.cost + cost, item.inside + cost, (item.trail, step)
        heapq.heappush(
            self._agenda, Item(total, next(self._order), inside, state, item.origin, node, trail)
        )

    def _is_dead_end(self, state: State, node: int) -> bool:
        """Most states only wait for a word, and dropping them here saves most of the work."""
        if state.jumps or state.calls or state.slots or state.completes or self._allowance.edits:
            return False
        return not any(word in state.words for word, _ in self._lattice.words[node])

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
            waiting = self._waiting[rule, item.node]
            if not waiting:
                self._predict(rule, item.node, item.cost)
            waiting.append((item, state))
            for done in self._completed.get((rule, item.node), ()):
                self._advance(item, state, done.node, done.inside, done.trail)

    def _complete(self, rule: Automaton, done: Item) -> None:
        self._completed[rule, done.origin].append(done)
        for item, state in self._waiting.get((rule, done.origin), ()):
            self._advance(item, state, done.node, done.inside, done.trail)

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
    return 0.2 + Indel.normalized_distance(heard, word)
