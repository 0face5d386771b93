import io
import json

import pytest
from django.core.management import call_command

from nlu.experiment.thesaurus import Thesaurus

GRAMMAR = """grammar home;
import <foyer.*>;
<room> = kitchen | hall | attic | porch;
public <set_lamp> = (switch | turn) the <room> lamp (on | off) [at <time>];
public <query_door> = is the <room> door (locked | shut) [right now];
"""
SENSES = {
    "lamp light lantern": ["torch", "sconce"],
    "door gate portal": ["hatch"],
    "torch": [],
    "sconce": [],
    "hatch": [],
}
"""Each with its narrower senses."""
LINE = 100


def run(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), "--json", stdout=output)
    return json.loads(output.getvalue())


def write_cases(file, cases):
    file.write_text("\n".join(map(json.dumps, cases)))
    return file


@pytest.fixture
def grammar(tmp_path):
    (tmp_path / "home.jsgf").write_text(GRAMMAR)
    return tmp_path / "home.jsgf"


@pytest.fixture(scope="session")
def wordnet(tmp_path_factory):
    """A few nouns in WordNet's format, where a sense is known by its place in the file."""
    folder = tmp_path_factory.mktemp("wordnet")
    offsets = {sense: f"{LINE * row:08}" for row, sense in enumerate(SENSES)}
    data, index = "", ""
    for sense, narrower in SENSES.items():
        words = "".join(f"{word} 0 " for word in sense.split())
        pointers = "".join(f"~ {offsets[one]} n 0000 " for one in narrower)
        line = (
            f"{offsets[sense]} 06 n {len(sense.split()):02} {words}{len(narrower):03} {pointers}|"
        )
        data += line.ljust(LINE - 1) + "\n"
        index += "".join(f"{word} n 1 0 1 0 {offsets[sense]}\n" for word in sense.split())
    counts = "light%1:06:00:: 1 9\ngate%1:06:00:: 1 4\n"
    files = {"data.noun": data, "index.noun": index, "cntlist.rev": counts}
    for name, text in (files | {"index.verb": "", "index.adj": ""}).items():
        (folder / name).write_text(text, newline="\n")
    return folder


@pytest.fixture
def thesaurus(wordnet):
    return Thesaurus(wordnet)
