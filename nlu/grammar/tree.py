"""A grammar as a tree."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from nlu.mention import SlotType


class GrammarError(Exception):
    def __init__(self, cause: str, grammar: str, line: int) -> None:
        super().__init__(f"{grammar}, line {line}: {cause}")
        self.cause = cause
        self.grammar = grammar
        self.line = line


@dataclass(frozen=True, slots=True)
class Token:
    spelling: str


@dataclass(frozen=True, slots=True)
class Reference:
    name: str
    line: int


@dataclass(frozen=True, slots=True)
class Slot:
    type: SlotType


@dataclass(frozen=True, slots=True)
class Sequence:
    items: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Alternatives:
    items: tuple["Node", ...]
    weights: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Repeat:
    """Once or more."""

    item: "Node"


@dataclass(frozen=True, slots=True)
class Tagged:
    item: "Node"
    tag: str


Node = Token | Reference | Slot | Sequence | Alternatives | Repeat | Tagged

NULL = Sequence(())
VOID = Alternatives((), ())


def optional(item: Node) -> Node:
    return Alternatives((item, NULL), (1.0, 1.0))


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Sequence() | Alternatives():
            return node.items
        case Repeat() | Tagged():
            return (node.item,)
    return ()


def walk(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (node := pending.pop())
        pending.extend(reversed(children(node)))


@dataclass(frozen=True, slots=True)
class Rule:
    grammar: str
    name: str
    public: bool
    body: Node
    line: int

    @property
    def full_name(self) -> str:
        return f"{self.grammar}.{self.name}"

    def error(self, cause: str, line: int | None = None) -> GrammarError:
        return GrammarError(cause, self.grammar, line or self.line)


@dataclass(frozen=True, slots=True)
class Import:
    grammar: str
    rule: str
    """A rule's name, or `*`."""
    line: int


@dataclass(frozen=True, slots=True)
class Grammar:
    name: str
    imports: tuple[Import, ...]
    rules: Mapping[str, Rule]


@dataclass(frozen=True)
class RuleSet:
    """Grammars linked together: every reference is the full name of a rule in `rules`."""

    rules: Mapping[str, Rule]
    intents: tuple[Rule, ...]

    def reachable(self, *rules: Rule) -> Iterator[Node]:
        """Every node of some rules and of those that they refer to, each once."""
        pending, seen = list(rules), {rule.full_name for rule in rules}
        for current in pending:
            for node in walk(current.body):
                yield node
                if isinstance(node, Reference) and node.name not in seen:
                    seen.add(node.name)
                    pending.append(self.rules[node.name])
