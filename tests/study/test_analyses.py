import pytest
from django.core.management import CommandError

from nlu.semantic.methods import METHODS
from nlu.semantic.space import build_space
from tests.sounds import said, write_wav
from tests.study.conftest import run, write_cases

CASES = [
    {"text": "turn the hall lamp on now", "action": "set", "speaker": 10, "gibberish": 0.17},
    {"text": "is the attic door locked yet", "intent": "query_door", "speaker": 9, "gibberish": 0},
    {"text": "is the porch door shut", "intent": "set_lamp", "speaker": 9},
    {"text": "otters hold hands", "intent": None, "speaker": 10, "gibberish": 1},
]


@pytest.fixture
def evaluate(grammar, tmp_path):
    def with_cases(cases, *options):
        file = write_cases(tmp_path / "cases.jsonl", cases)
        return run("evaluate", "--grammar", grammar, file, *options)

    return with_cases


def test_every_classifier_is_compared(evaluate):
    rows = evaluate(CASES, "--compare-classifiers")["analyses"]["classifiers"]
    right = {row["classifier"]: row["right"] for row in rows}
    assert list(right) == list(METHODS)
    assert right["fused"] == 75  # One case is labelled wrongly on purpose.
    assert min(right.values()) >= 50


def test_results_are_broken_down(evaluate):
    analyses = evaluate(CASES, "--by", "speaker", "--by", "gibberish")["analyses"]
    by_speaker = [(row["speaker"], row["cases"], row["fused"]) for row in analyses["by_speaker"]]
    assert by_speaker == [("9", 2, 0), ("10", 2, 100)]
    bands = [row["gibberish"] for row in analyses["by_gibberish"]]
    assert bands == ["0%", "1 to 20%", "100%", "not given"]


def test_spaces_are_compared(evaluate, grammar, tmp_path):
    build_space(["cats purr", "cats nap", "dogs nap", "dogs purr"]).save(tmp_path / "pets.npz")
    rows = evaluate(CASES, "--space", tmp_path / "pets.npz")["analyses"]["spaces"]
    scores = {row["space"]: row["score"] for row in rows}
    assert scores["in use, paper"] > scores["pets.npz, paper"]
    with pytest.raises(CommandError, match="not an LSA space"):
        evaluate(CASES, "--space", grammar)


def test_recognisers_are_compared(evaluate, tmp_path):
    write_wav(tmp_path / "door.wav", said("Is the kitchen door locked?"))
    names = ["base.en", "sphinx-grammar"]
    options = [f"--recogniser={name}" for name in names]
    result = evaluate([{"audio": "door.wav", "intent": "query_door"}], *options)
    rows = result["analyses"]["recognisers"]
    assert {row["recogniser"]: row["right"] for row in rows} == dict.fromkeys(names, 100)
    with pytest.raises(CommandError, match="needs cases with “audio”"):
        evaluate(CASES, *options)
