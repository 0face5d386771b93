"""Matches a request against rules: as a whole, in part, or as nearly as can be."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from nlu.grammar.chart import Allowance, Chart, Item, OpenText, Said, Step, steps
from nlu.grammar.lattice import Lattice
from nlu.grammar.network import Automaton, Network, TagEdge
from nlu.grammar.tree import Node, Rule, RuleSet
from nlu.mention import Binding, Mention, Named

EXACTLY = Allowance()


@dataclass(frozen=True, slots=True)
class Parse:
    start: int
    end: int
    words: tuple[str, ...]
    """The sentence in the grammar's spelling; a name, however long, is one item."""
    bindings: tuple[Binding, ...]
    mentions: tuple[Mention, ...]
    cost: float


@dataclass(frozen=True, slots=True)
class Match:
    rule: Rule
    parse: Parse


class Matcher:
    def __init__(self, rule_set: RuleSet) -> None:
        self._network = Network(rule_set)

    def whole(
        self, lattice: Lattice, rules: Sequence[Rule], allowance: Allowance = EXACTLY
    ) -> Match | None:
        """The cheapest parse of the whole request; of equals, that of the earliest rule."""
        wanted = self._automata(rules)
        best: list[tuple[Rule, Item]] = []
        for item in Chart(lattice, allowance).completions(wanted, [0]):
            if best and item.cost > best[0][1].cost:
                break
            if item.state.completes in wanted and (item.origin, item.node) == (0, lattice.end):
                best.append((wanted[item.state.completes], item))
        if not best:
            return None
        rule, item = min(best, key=lambda found: rules.index(found[0]))
        return Match(rule, _parse(item, lattice))

    def nearest(self, lattice: Lattice, rules: Sequence[Rule], allowance: Allowance) -> list[Match]:
        """As many of the sentences that take the fewest edits as the allowance says."""
        wanted = self._automata(rules)
        matches = (
            Match(wanted[item.state.completes], _parse(item, lattice))
            for item in Chart(lattice, allowance).completions(wanted, [0])
            if item.state.completes in wanted and (item.origin, item.node) == (0, lattice.end)
        )
        return list(islice(matches, allowance.sentences))

    def within(self, lattice: Lattice, rules: Sequence[Rule]) -> list[Match]:
        """Every whole sentence that the request contains."""
        wanted = self._automata(rules)
        return [Match(wanted[found], parse) for found, parse in _spot(lattice, wanted)]

    def part(self, node: Node) -> "Part":
        return Part(self._network.automaton_for(node))

    def _automata(self, rules: Iterable[Rule]) -> dict[Automaton, Rule]:
        return {self._network.rules[rule.full_name]: rule for rule in rules}


@dataclass(frozen=True, slots=True)
class Part:
    """A piece of a rule that can be looked for on its own."""

    automaton: Automaton

    def within(self, lattice: Lattice) -> list[Parse]:
        return [parse for _, parse in _spot(lattice, [self.automaton])]


def _spot(lattice: Lattice, automata: Iterable[Automaton]) -> Iterator[tuple[Automaton, Parse]]:
    wanted = dict.fromkeys(automata)
    for item in Chart(lattice, EXACTLY).completions(wanted, range(lattice.end)):
        if item.state.completes in wanted and item.origin < item.node <= lattice.end:
            yield item.state.completes, _parse(item, lattice)


def _parse(item: Item, lattice: Lattice) -> Parse:
    pieces: list[str | Mention] = []
    opened: list[int] = []
    bindings = []
    for step in steps(item.trail):
        if not isinstance(step, TagEdge):
            pieces.extend(_pieces(step, lattice))
        elif step.opens:
            opened.append(len(pieces))
        elif tagged := pieces[opened.pop() :]:
            mention = next((piece for piece in tagged if isinstance(piece, Mention)), None)
            bindings.append(Binding(step.tag, " ".join(_words(tagged)).lower(), mention))
    mentions = tuple(piece for piece in pieces if isinstance(piece, Mention))
    return Parse(item.origin, item.node, _words(pieces), tuple(bindings), mentions, item.inside)


def _pieces(step: Step, lattice: Lattice) -> list[str | Mention]:
    match step:
        case Said(spelling) if spelling:
            return [spelling]
        case Mention():
            return [step]
        case OpenText(slot, start, end):
            return [Mention(slot, start, end, lattice.utterance.written(start, end), Named(), 0.0)]
    return []


def _words(pieces: Iterable[str | Mention]) -> tuple[str, ...]:
    return tuple(piece if isinstance(piece, str) else piece.words for piece in pieces)
