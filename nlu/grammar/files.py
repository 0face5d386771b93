"""Reads JSGF files, with the grammars that they import."""

import re
from collections.abc import Sequence
from pathlib import Path

from nlu.files import decode
from nlu.grammar.linker import link
from nlu.grammar.parser import MAX_CHARACTERS, parse
from nlu.grammar.tree import Grammar, GrammarError, RuleSet

SUFFIXES = (".jsgf", ".gram", ".jgram")

_HEADER_ENCODING = re.compile(rb"\s*#JSGF[ \t]+[^\s;]+[ \t]+([^\s;]+)", re.IGNORECASE)
_GRAMMAR_NAME = re.compile(r"[\w$-]+(\.[\w$-]+)*")


def load(file: Path) -> RuleSet:
    grammar = read_grammar(file)
    # The grammar a.b.c may sit in a/b/, and then names its imports from above that.
    folders = file.resolve().parents[: grammar.name.count(".") + 1]
    return link([grammar], find=lambda name: _find(name, folders))


def read_grammar(file: Path) -> Grammar:
    with file.open("rb") as stream:
        content = stream.read(4 * MAX_CHARACTERS + 4)
    declared = _HEADER_ENCODING.match(content)
    encoding = declared[1].decode("latin-1") if declared else None
    try:
        return parse(content.decode(encoding) if encoding else decode(content), file.name)
    except LookupError:
        cause = f"the header names the unknown encoding {encoding}"
        raise GrammarError(cause, file.name, 1) from None
    except UnicodeDecodeError as error:
        cause = f"the text is not in {error.encoding}; name its encoding in the header"
        raise GrammarError(cause, file.name, content.count(b"\n", 0, error.start) + 1) from None


def _find(name: str, folders: Sequence[Path]) -> Grammar | None:
    if not _GRAMMAR_NAME.fullmatch(name):
        return None
    stems = (name.replace(".", "/"), name, name.rpartition(".")[2])
    files = (folder / f"{stem}{end}" for stem in stems for folder in folders for end in SUFFIXES)
    return next((read_grammar(file) for file in files if file.is_file()), None)
