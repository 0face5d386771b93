"""JSGF 1.0 text to a tree."""

import math
import re
from functools import cache

import lark

from nlu.grammar.tree import (
    NULL,
    VOID,
    Alternatives,
    Grammar,
    GrammarError,
    Import,
    Node,
    Reference,
    Repeat,
    Rule,
    Sequence,
    Tagged,
    Token,
    optional,
)

MAX_CHARACTERS = 1_000_000
MAX_DEPTH = 50

_SYNTAX = r"""
    start: [HEADER] "grammar" WORD ";" (import | rule)*
    import: "import" RULE_NAME ";"
    rule: [PUBLIC] RULE_NAME "=" alternatives ";"
    alternatives: alternative ("|" alternative)*
    alternative: [WEIGHT] item+
    ?item: (WORD | QUOTED) -> token
         | RULE_NAME -> reference
         | "(" alternatives ")"
         | "[" alternatives "]" -> optional
         | item "*" -> any_times
         | item "+" -> some_times
         | item TAG -> tagged

    HEADER.2: /#JSGF[^;\n]*;/i
    PUBLIC: "public"
    RULE_NAME: /<[^<>\s]+>/
    WEIGHT: /\/[ \t]*[-+]?[0-9.]+([eE][-+]?[0-9]+)?[fFdD]?[ \t]*\//
    TAG: /\{(\\.|[^\\}])*\}/s
    QUOTED: /"(\\.|[^\\"\n])*"/
    WORD: /[^\s;=|*+<>()\[\]{}"\/]+/
    COMMENT.3: /\/\/[^\n]*/ | /\/\*.*?\*\//s
    %ignore COMMENT
    %ignore /\s+/
"""
_EXPECTED = {
    "SEMICOLON": "“;”",
    "RPAR": "“)”",
    "RSQB": "“]”",
    "EQUAL": "“=”",
    "GRAMMAR": "“grammar NAME;”",
    "WORD": "a word",
    "RULE_NAME": "a <rule>",
}
_SPECIAL_RULES: dict[str, Node] = {"NULL": NULL, "VOID": VOID}


def parse(text: str, source: str = "grammar") -> Grammar:
    """`source` names the text in errors."""
    if len(text) > MAX_CHARACTERS:
        raise GrammarError(f"a grammar may have at most {MAX_CHARACTERS:,} characters", source, 1)
    try:
        tree = _parser().parse(re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))
    except lark.UnexpectedInput as error:
        raise GrammarError(_explain(error), source, max(error.line, 1)) from None
    return _Builder(source).grammar(tree)


@cache
def _parser() -> lark.Lark:
    return lark.Lark(_SYNTAX, parser="lalr", propagate_positions=True)


def _explain(error: lark.UnexpectedInput) -> str:
    if isinstance(error, lark.UnexpectedCharacters):
        return f"“{error.char}” is out of place here, or is never closed"
    if not isinstance(error, lark.UnexpectedToken):
        return "the grammar ends too early"
    if error.token.type == "EQUAL" and "WORD" in error.expected:
        return "a new rule starts here, but the one before it does not end with “;”"
    possible = error.accepts or error.expected
    wanted = " or ".join(words for name, words in _EXPECTED.items() if name in possible)
    found = "the end" if error.token.type == "$END" else f"“{error.token[:40]}”"
    return f"expected {wanted}, but found {found}"


def _unescape(delimited: str) -> str:
    return re.sub(r"\\(.)", r"\1", delimited[1:-1]).strip()


_Parsed = lark.Tree[lark.Token]


def _tokens(tree: _Parsed) -> list[str]:
    return [str(child) for child in tree.children if isinstance(child, lark.Token)]


def _subtrees(tree: _Parsed) -> list[_Parsed]:
    return [child for child in tree.children if isinstance(child, lark.Tree)]


class _Builder:
    def __init__(self, source: str) -> None:
        self._source = source

    def grammar(self, tree: _Parsed) -> Grammar:
        name = _tokens(tree)[-1]
        imports: list[Import] = []
        rules: dict[str, Rule] = {}
        for statement in _subtrees(tree):
            if statement.data == "import":
                imports.append(self._import(statement))
                continue
            rule = self._rule(name, statement)
            if rule.name in rules:
                raise self._error(
                    f"<{rule.name}> is already defined on line {rules[rule.name].line}", statement
                )
            rules[rule.name] = rule
        return Grammar(name, tuple(imports), rules)

    def _import(self, tree: _Parsed) -> Import:
        grammar, _, rule = _tokens(tree)[0][1:-1].rpartition(".")
        if not grammar:
            raise self._error("an import is written <grammar.rule> or <grammar.*>", tree)
        return Import(grammar, rule, tree.meta.line)

    def _rule(self, grammar: str, tree: _Parsed) -> Rule:
        *modifiers, bracketed = _tokens(tree)
        name = bracketed[1:-1]
        if name in _SPECIAL_RULES or "." in name:
            raise self._error(f"a rule cannot be named {bracketed}", tree)
        body = self._node(_subtrees(tree)[0], depth=0)
        return Rule(grammar, name, bool(modifiers), body, tree.meta.line)

    def _node(self, tree: _Parsed, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise self._error(f"a rule may be nested at most {MAX_DEPTH} deep", tree)
        if tree.data == "alternatives":
            return self._alternatives(tree, depth)
        if tree.data == "token":
            (word,) = _tokens(tree)
            return Token(_unescape(word) if word.startswith('"') else word)
        if tree.data == "reference":
            name = _tokens(tree)[0][1:-1]
            return _SPECIAL_RULES.get(name) or Reference(name, tree.meta.line)
        if tree.data == "optional":
            return optional(self._node(_subtrees(tree)[0], depth))
        item = self._node(_subtrees(tree)[0], depth + 1)
        if tree.data == "tagged":
            return Tagged(item, _unescape(_tokens(tree)[0]))
        return optional(Repeat(item)) if tree.data == "any_times" else Repeat(item)

    def _alternatives(self, tree: _Parsed, depth: int) -> Node:
        weighted = [(self._sequence(one, depth + 1), self._weight(one)) for one in _subtrees(tree)]
        possible = [(item, weight) for item, weight in weighted if weight > 0]
        if not possible:
            raise self._error("at least one alternative needs a weight above zero", tree)
        items, weights = zip(*possible, strict=True)
        return items[0] if len(items) == 1 else Alternatives(items, weights)

    def _sequence(self, tree: _Parsed, depth: int) -> Node:
        items = tuple(self._node(item, depth) for item in _subtrees(tree))
        return items[0] if len(items) == 1 else Sequence(items)

    def _weight(self, tree: _Parsed) -> float:
        (written,) = _tokens(tree) or ["/1/"]
        try:
            weight = float(written.strip("/ \tfFdD"))
        except ValueError:
            weight = math.nan
        if not 0 <= weight < math.inf:
            raise self._error(f"the weight {written} is not a number from zero up", tree)
        return weight

    def _error(self, cause: str, tree: _Parsed) -> GrammarError:
        return GrammarError(cause, self._source, tree.meta.line)
