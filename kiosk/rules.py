"""The shipped grammars, with a site's own laid over them."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Protocol

from django.conf import settings

from nlu.grammar.files import read_grammar
from nlu.grammar.linker import link
from nlu.grammar.parser import parse
from nlu.grammar.tree import Grammar, RuleSet

IN_USE = ("choice", "followup", "lobby", "needs", "overheard")
"""When a request fits rules of two grammars, the earlier wins. Staff's own come before all."""


class StaffGrammar(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def in_use(self) -> bool: ...


def shipped_files() -> list[Path]:
    return sorted((settings.GRAMMARS_DIR / "en").glob("*.jsgf"))


@cache
def shipped_grammars() -> Mapping[str, Grammar]:
    return {grammar.name: grammar for grammar in map(read_grammar, shipped_files())}


def combined_rules(staff: Iterable[StaffGrammar]) -> RuleSet:
    grammars = dict(shipped_grammars())
    added = []
    for source in staff:
        own = parse(source.text)
        if base := shipped_grammars().get(own.name):
            own = Grammar(own.name, base.imports + own.imports, {**base.rules, **own.rules})
        elif source.in_use:
            added.append(own.name)
        grammars[own.name] = own
    return link([grammars[name] for name in (*added, *IN_USE)], grammars.values())
