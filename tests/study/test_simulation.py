import math
import sys
from collections import Counter

import pytest
from django.conf import settings
from django.core.management import CommandError

from nlu.evaluation import Case, Trial, read_cases
from nlu.experiment.scoring import Results
from nlu.experiment.sentences import count_instantiations
from nlu.experiment.thesaurus import Swap
from nlu.grammar.files import load
from nlu.meaning import Meaning
from nlu.semantic.index import Candidate
from tests.nlu.conftest import rules
from tests.study.conftest import run, write_cases

GARBAGE = """the orchestra toured five countries in spring
bees return to the same flowers every morning
a glacier carved this valley long ago
"""
REQUESTS = [
    {"text": "i want some light in the attic", "action": "set"},
    {"text": "kill the porch lamp", "action": "set"},
    {"text": "did anyone lock the kitchen door", "action": "query"},
    {"text": "have we left the hall door open", "intent": "query_door"},
    {"text": "is the hall door shut", "action": "query"},
]


@pytest.fixture
def simulate(grammar, wordnet, tmp_path):
    (tmp_path / "garbage.txt").write_text(GARBAGE)
    arguments = {
        "--grammar": grammar,
        "--garbage": tmp_path / "garbage.txt",
        "--requests": write_cases(tmp_path / "requests.jsonl", REQUESTS),
        "--wordnet": wordnet,
        "--output": tmp_path / "out",
        "--per-kind": 4,
    }
    return lambda *more: run(
        "simulate", *(one for pair in arguments.items() for one in pair), *more
    )


def test_the_calendar_grammar_is_the_size_of_the_papers():
    calendar = load(settings.GRAMMARS_DIR / "examples" / "calendar.jsgf")
    assert len(calendar.intents) == 14
    assert {rule.name.split("_")[0] for rule in calendar.intents} == {"set", "query", "remove"}
    assert 10_000 < count_instantiations(calendar) < 20_000


@pytest.mark.parametrize(
    ("body", "count"),
    [("(a | b) [c] (d | e | f)", 12), ("a+", math.inf), ("a [<r>]", math.inf)],
)
def test_instantiations_are_counted(body, count):
    assert count_instantiations(rules(f"public <r> = {body};")) == count


def test_synonyms_are_common_rare_or_more_specific(thesaurus):
    found = [thesaurus.replacements("lamp", swap) for swap in Swap]
    assert found == [["light"], ["lantern"], ["sconce", "torch"]]


def test_scores_follow_the_papers_rule():
    def trial(kind, wanted, got, score):
        meaning = Meaning("", intent=got, candidates=(Candidate(got, score),))
        return Trial(Case("", wanted, kind=kind), meaning, 0)

    trials = [
        trial("gibberish/pure", None, "a", 0.55),
        trial("gibberish/whole", "a", "a", 0.9),
        trial("gibberish/whole", "a", "b", 0.7),
        trial("semantic", "a", "a", 0.8),
    ]
    results = Results(trials, 0.65)
    assert results.by_category(0.5) == {"gibberish": -50, "semantic": 100}
    assert results.by_category(0.85) == {"gibberish": 75, "semantic": 0}
    assert results.best_threshold == 0.71


def test_a_simulation_writes_its_cases_report_and_plot(simulate, tmp_path):
    result = simulate()
    cases = read_cases(tmp_path / "out" / "cases.jsonl")
    kinds = Counter(case.kind.split("/")[0] for case in cases)
    assert kinds == {"gibberish": 12, "feature": 12, "semantic": 4}
    assert "is the hall door shut" not in {case.request for case in cases}
    assert all((case.intent is None) == (case.gibberish == 1) for case in cases)
    assert [row["method"] for row in result["methods"]] == ["paper", "fused"]
    assert result["methods"][1]["gibberish"] > 50
    assert "WordNet" in (tmp_path / "out" / "report.md").read_text()
    assert (tmp_path / "out" / "figure.png").read_bytes().startswith(b"\x89PNG")

    assert simulate() == result
    assert read_cases(tmp_path / "out" / "cases.jsonl") == cases
    simulate("--seed", 1)
    assert read_cases(tmp_path / "out" / "cases.jsonl") != cases


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--wordnet", "nowhere"), "wordnet-base"),
        (("--garbage", "nothing.txt"), "cannot be read"),
        (("--per-kind", 5), "Only 4 different cases of the kind “semantic”"),
    ],
)
def test_what_is_missing_is_named(simulate, arguments, message):
    with pytest.raises(CommandError, match=message):
        simulate(*arguments)


def test_a_missing_extra_is_named(simulate, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    with pytest.raises(CommandError, match=r"matplotlib.*\[experiment\]"):
        simulate()
