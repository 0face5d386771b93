"""Resolves imports and rule names, so that several grammars become one set of rules."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from nlu.grammar.recursion import refuse_left_recursion
from nlu.grammar.tree import (
    Alternatives,
    Grammar,
    GrammarError,
    Import,
    Node,
    Reference,
    Repeat,
    Rule,
    RuleSet,
    Sequence,
    Slot,
    Tagged,
)
from nlu.mention import SlotType

MAX_INTENTS = 1_000

TYPED_RULES = Grammar(
    "foyer", (), {kind.value: Rule("foyer", kind.value, True, Slot(kind), 0) for kind in SlotType}
)

FindGrammar = Callable[[str], Grammar | None]


def link(
    in_use: Iterable[Grammar], others: Iterable[Grammar] = (), find: FindGrammar = lambda _: None
) -> RuleSet:
    """The public rules of the grammars `in_use` are the intents. `find` fetches missing imports."""
    in_use = list(in_use)
    library = _Library([*in_use, *others], find)
    rules: dict[str, Rule] = {}
    for grammar in library.loaded:  # Grows as names are resolved.
        scope = _Scope(grammar, library)
        for rule in grammar.rules.values():
            rules[rule.full_name] = replace(rule, body=scope.resolve(rule.body))
    refuse_left_recursion(rules)
    intents = [
        rules[rule.full_name] for one in in_use for rule in one.rules.values() if rule.public
    ]
    if len(intents) > MAX_INTENTS:
        raise intents[MAX_INTENTS].error(f"there may be at most {MAX_INTENTS:,} public rules")
    return RuleSet(rules, tuple(intents))


class _Library:
    def __init__(self, grammars: list[Grammar], find: FindGrammar) -> None:
        self._by_name = {grammar.name: grammar for grammar in (TYPED_RULES, *grammars)}
        self.loaded = list(self._by_name.values())
        self._find = find

    def get(self, name: str) -> Grammar | None:
        if name not in self._by_name and (found := self._find(name)):
            if found.name not in self._by_name:
                self.loaded.append(found)
            self._by_name[name] = self._by_name.setdefault(found.name, found)
        return self._by_name.get(name)


class _Scope:
    """The rule names that one grammar can see."""

    def __init__(self, grammar: Grammar, library: _Library) -> None:
        self._grammar = grammar
        self._library = library
        self._imported: dict[str, dict[str, Rule]] = {}
        for statement in grammar.imports:
            for rule in self._brought_by(statement):
                self._imported.setdefault(rule.name, {})[rule.full_name] = rule

    def resolve(self, node: Node) -> Node:
        match node:
            case Reference():
                rule = self._lookup(node)
                typed = rule.grammar == TYPED_RULES.name
                return rule.body if typed else Reference(rule.full_name, node.line)
            case Sequence() | Alternatives():
                return replace(node, items=tuple(map(self.resolve, node.items)))
            case Repeat() | Tagged():
                return replace(node, item=self.resolve(node.item))
        return node

    def _brought_by(self, statement: Import) -> list[Rule]:
        source = self._library.get(statement.grammar)
        if source is None:
            raise self._error(f"there is no grammar {statement.grammar} to import", statement.line)
        if statement.rule == "*":
            return [rule for rule in source.rules.values() if rule.public]
        return [self._public_rule(source, statement.rule, statement.line)]

    def _lookup(self, reference: Reference) -> Rule:
        qualifier, _, name = reference.name.rpartition(".")
        own = self._grammar.rules.get(name)
        if own and _fits(qualifier, own):
            return own
        imported = [
            rule for rule in self._imported.get(name, {}).values() if _fits(qualifier, rule)
        ]
        if len(imported) > 1:
            options = " or ".join(f"<{rule.full_name}>" for rule in imported)
            raise self._error(f"<{reference.name}> is ambiguous: write {options}", reference.line)
        if imported:
            return imported[0]
        if qualifier and (source := self._library.get(qualifier)):
            return self._public_rule(source, name, reference.line)
        hint = "; add “import <foyer.*>;”" if name in TYPED_RULES.rules else ""
        raise self._error(f"the rule <{reference.name}> is undefined{hint}", reference.line)

    def _public_rule(self, source: Grammar, name: str, line: int) -> Rule:
        rule = source.rules.get(name)
        if rule is None or not rule.public:
            state = "undefined" if rule is None else "not public"
            raise self._error(f"the rule <{name}> is {state} in {source.name}", line)
        return rule

    def _error(self, cause: str, line: int) -> GrammarError:
        return GrammarError(cause, self._grammar.name, line)


def _fits(qualifier: str, rule: Rule) -> bool:
    return qualifier in {"", rule.grammar, rule.grammar.rpartition(".")[2]}
