"""Compiles each rule's tree to a small automaton. Rules call each other; none is expanded."""

import math
from dataclasses import dataclass, field
from functools import cached_property

from nlu.grammar.lattice import grammar_keys
from nlu.grammar.recursion import Shortest
from nlu.grammar.tree import (
    Alternatives,
    Node,
    Reference,
    Repeat,
    RuleSet,
    Sequence,
    Slot,
    Tagged,
    Token,
)
from nlu.mention import SlotType

WEIGHT_COST = 1e-4
"""Weights only choose among parses that are otherwise as good."""


@dataclass(frozen=True, slots=True)
class TagEdge:
    tag: str
    opens: bool


@dataclass(slots=True, eq=False)
class State:
    words: dict[str, list[tuple["State", str]]] = field(default_factory=dict)
    """For each word, where it leads and how the grammar spells it."""
    slots: list[tuple[SlotType, "State"]] = field(default_factory=list)
    calls: list[tuple["Automaton", "State"]] = field(default_factory=list)
    jumps: list[tuple["State", float, TagEdge | None]] = field(default_factory=list)
    completes: "Automaton | None" = None


class Automaton:
    def __init__(self, *, can_be_empty: bool) -> None:
        self.entry = State()
        self.exit = State(completes=self)
        self.can_be_empty = can_be_empty

    @cached_property
    def openings(self) -> frozenset[str | SlotType]:
        """The words and typed rules with which a sentence can begin."""
        found: set[str | SlotType] = set()
        pending, seen = [self.entry], {self.entry}
        for state in pending:
            found.update(state.words, (slot for slot, _ in state.slots))
            following = {target for target, _, _ in state.jumps}
            following.update(rule.entry for rule, _ in state.calls)
            following.update(target for rule, target in state.calls if rule.can_be_empty)
            pending.extend(following - seen)
            seen |= following
        return frozenset(found)


class Network:
    def __init__(self, rule_set: RuleSet) -> None:
        self._shortest = Shortest(rule_set.rules)
        self.rules = {name: self._new_automaton(rule.body) for name, rule in rule_set.rules.items()}
        for name, rule in rule_set.rules.items():
            self._compile(rule.body, self.rules[name].entry, self.rules[name].exit)

    def automaton_for(self, node: Node) -> Automaton:
        automaton = self._new_automaton(node)
        self._compile(node, automaton.entry, automaton.exit)
        return automaton

    def _new_automaton(self, node: Node) -> Automaton:
        return Automaton(can_be_empty=self._shortest.of(node) == 0)

    def _compile(self, node: Node, source: State, target: State) -> None:
        match node:
            case Token():
                self._token(node, source, target)
            case Slot():
                source.slots.append((node.type, target))
            case Reference():
                source.calls.append((self.rules[node.name], target))
            case Sequence():
                self._sequence(node, source, target)
            case Alternatives():
                self._alternatives(node, source, target)
            case Repeat():
                self._repeat(node, source, target)
            case Tagged():
                self._tagged(node, source, target)

    def _token(self, node: Token, source: State, target: State) -> None:
        keys = grammar_keys(node.spelling)
        if not keys:  # Punctuation, which nobody says.
            source.jumps.append((target, 0.0, None))
        for position, key in enumerate(keys):
            following = target if position == len(keys) - 1 else State()
            spelling = "" if position else node.spelling
            source.words.setdefault(key, []).append((following, spelling))
            source = following

    def _sequence(self, node: Sequence, source: State, target: State) -> None:
        if not node.items:
            source.jumps.append((target, 0.0, None))
        for position, item in enumerate(node.items, start=1):
            following = target if position == len(node.items) else State()
            self._compile(item, source, following)
            source = following

    def _alternatives(self, node: Alternatives, source: State, target: State) -> None:
        heaviest = max(node.weights, default=1.0)
        for item, weight in zip(node.items, node.weights, strict=True):
            end = target
            if weight < heaviest:
                cost = WEIGHT_COST * (math.log(heaviest) - math.log(weight))
                end = State(jumps=[(target, cost, None)])
            self._compile(item, source, end)

    def _repeat(self, node: Repeat, source: State, target: State) -> None:
        loop = State()
        source.jumps.append((loop, 0.0, None))
        self._compile(node.item, loop, State(jumps=[(target, 0.0, None), (loop, 0.0, None)]))

    def _tagged(self, node: Tagged, source: State, target: State) -> None:
        inside = State()
        source.jumps.append((inside, 0.0, TagEdge(node.tag, opens=True)))
        closing = State(jumps=[(target, 0.0, TagEdge(node.tag, opens=False))])
        self._compile(node.item, inside, closing)
