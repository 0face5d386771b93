"""Reads JSGF files, with the grammars that they import."""

import re
from collections.abc import Sequence
from pathlib import Path

from nlu.files import decode
from nlu.grammar.linker import link
from nlu.grammar.parser import MAX_CHARACTERS, parse
from nlu.grammar.tree import Grammar, GrammarError, RuleSet

SUFFIXES = (".jsgf", ".gram", ".jgram")

HEADER_ENCODING = re.compile(r"\A(\s*#JSGF[ \t]+[^\s;]+[ \t]+)([^\s;]+)", re.IGNORECASE)
_GRAMMAR_NAME = re.compile(r"[\w$-]+(\.[\w$-]+)*")


def load(file: Path) -> RuleSet:
    grammar = read_grammar(file)
    # The grammar a.b.c may sit in a/b/, and then names its imports from above that.
    folders = file.resolve().parents[: grammar.name.count(".") + 1]
    return link([grammar], find=lambda name: _find(name, folders))


def read_grammar(file: Path) -> Grammar:
    with file.open("rb") as stream:
        content = stream.read(4 * MAX_CHARACTERS + 4)
    return parse(text_of(content, file.name), file.name)


def text_of(content: bytes, source: str) -> str:
    """In the encoding that the header names, if it names one."""
    declared = HEADER_ENCODING.match(content.decode("latin-1"))
    try:
        return content.decode(declared[2]) if declared else decode(content)
    except UnicodeDecodeError as error:
        cause = f"the text is not in {error.encoding}. Save it as UTF-8"
        raise GrammarError(cause, source, content.count(b"\n", 0, error.start) + 1) from None
    except (LookupError, ValueError):
        raise GrammarError("the header names an unknown encoding", source, 1) from None


def _find(name: str, folders: Sequence[Path]) -> Grammar | None:
    if not _GRAMMAR_NAME.fullmatch(name):
        return None
    stems = (name.replace(".", "/"), name, name.rpartition(".")[2])
    files = (folder / f"{stem}{end}" for stem in stems for folder in folders for end in SUFFIXES)
    return next((read_grammar(file) for file in files if file.is_file()), None)
