"""What follows from rules that refer to each other: shortest sentences, and left recursion."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping

import rustworkx

from nlu.grammar.lattice import grammar_keys
from nlu.grammar.tree import (
    Alternatives,
    Node,
    Reference,
    Repeat,
    Rule,
    Sequence,
    Tagged,
    Token,
    children,
    walk,
)


class Shortest:
    """The fewest words that each part of a grammar can match; infinite if it matches nothing."""

    def __init__(self, rules: Mapping[str, Rule]) -> None:
        self._rules = dict.fromkeys(rules, math.inf)
        users = defaultdict(set)
        for name, rule in rules.items():
            for node in walk(rule.body):
                if isinstance(node, Reference):
                    users[node.name].add(name)
        pending = dict.fromkeys(rules)
        while pending:
            name, _ = pending.popitem()
            length = self.of(rules[name].body)
            if length < self._rules[name]:
                self._rules[name] = length
                pending.update(dict.fromkeys(users[name]))

    def of(self, node: Node) -> float:
        match node:
            case Reference():
                return self._rules[node.name]
            case Alternatives():
                return min(map(self.of, node.items), default=math.inf)
            case Sequence() | Repeat() | Tagged():
                return sum(map(self.of, children(node)))
            case Token():
                return len(grammar_keys(node.spelling))
        return 1


def refuse_left_recursion(rules: Mapping[str, Rule]) -> None:
    """A rule may come back to itself before any word only if nothing follows that reference."""
    shortest = Shortest(rules)
    graph: rustworkx.PyDiGraph[str, None] = rustworkx.PyDiGraph()
    index = {name: graph.add_node(name) for name in rules}
    followed = []
    for name, rule in rules.items():
        for reference, is_last in _leading_references(rule.body, shortest, is_last=True):
            graph.add_edge(index[name], index[reference.name], None)
            if not is_last:
                followed.append((rule, reference))
    cycles = rustworkx.strongly_connected_components(graph)
    cycle_of = {member: number for number, cycle in enumerate(cycles) for member in cycle}
    for rule, reference in followed:
        if cycle_of[index[rule.full_name]] == cycle_of[index[reference.name]]:
            raise rule.error(
                f"left recursion: <{rule.name}> can begin with itself; use + or *, or put the"
                " reference last",
                reference.line,
            )


def _leading_references(
    node: Node, shortest: Shortest, *, is_last: bool
) -> Iterator[tuple[Reference, bool]]:
    if isinstance(node, Reference):
        yield node, is_last
    elif isinstance(node, Sequence):
        for position, item in enumerate(node.items, start=1):
            ends = is_last and position == len(node.items)
            yield from _leading_references(item, shortest, is_last=ends)
            if shortest.of(item) > 0:
                break
    else:
        for item in children(node):
            ends = is_last and not isinstance(node, Repeat)
            yield from _leading_references(item, shortest, is_last=ends)
