"""The analyses that the paper planned. Each changes one thing, and holds the rest as it is."""

import math
import zipfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from nlu.cascade import MAX_REQUEST_CHARACTERS, Cascade, Scope
from nlu.evaluation import Case
from nlu.experiment.extra import ExperimentError
from nlu.experiment.recognisers import load_recogniser
from nlu.experiment.scoring import Results, measure
from nlu.experiment.tables import Cell, Table, comparison
from nlu.semantic.classifier import Knowledge, Method
from nlu.semantic.methods import METHODS
from nlu.semantic.nearest import PAPER
from nlu.speech.audio import read_sound_file

BAND = 20
"""Percentage points of gibberish that are counted together."""


def _gibberish_band(case: Case) -> str:
    if case.gibberish is None:
        return ""
    percent = round(100 * case.gibberish)
    top = BAND * math.ceil(percent / BAND)
    return f"{percent}%" if percent in {0, 100} else f"{top - BAND + 1} to {min(top, 99)}%"


GROUPINGS: Mapping[str, Callable[[Case], str]] = {
    "kind": lambda case: case.kind,
    "gibberish": _gibberish_band,
    "speaker": lambda case: case.speaker,
}


def breakdown(grouping: str, methods: Mapping[str, Results]) -> Table:
    """Each method stays at the threshold that is its best for all the cases together."""
    rows: dict[str, list[Cell]] = {}
    for results in methods.values():
        for label, group in results.split(GROUPINGS[grouping]).items():
            row = rows.setdefault(label, [label or "not given", len(group.trials)])
            row.append(group.points(results.best_threshold))
    ordered = [rows[label] for label in sorted(rows, key=_numbers_by_value)]
    return Table(f"Score by {grouping}", [grouping.capitalize(), "Cases", *methods], ordered)


def _numbers_by_value(label: str) -> tuple[bool, float, str]:
    first = label.partition(" ")[0].removesuffix("%")
    return not label, float(first) if first.isdecimal() else math.inf, label


class Analyses:
    def __init__(
        self, cascade: Cascade, knowledge: Knowledge, scope: Scope, heard: Sequence[Case]
    ) -> None:
        """`heard` are the cases as text, so that each recording is transcribed only once."""
        self._cascade, self._knowledge, self._scope, self._heard = cascade, knowledge, scope, heard
        self._measured: dict[tuple[Method, Knowledge], Results] = {}
        self._methods = dict.fromkeys([PAPER, cascade.method])

    def classifiers(self) -> Table:
        results = {name: self._results(one, self._knowledge) for name, one in METHODS.items()}
        return comparison("Classifiers", "Classifier", results)

    def spaces(self, others: Sequence[Knowledge]) -> Table:
        spaces = {"in use": self._knowledge} | {one.space_file.name: one for one in others}
        results = {
            f"{name}, {method.name}": self._results(method, knowledge)
            for method in self._methods
            for name, knowledge in spaces.items()
        }
        return comparison("LSA spaces", "Space", results)

    def by(self, grouping: str) -> Table:
        results = {one.name: self._results(one, self._knowledge) for one in self._methods}
        return breakdown(grouping, results)

    def recognisers(self, names: Sequence[str], cases: Sequence[Case]) -> Table:
        recordings = [case for case in cases if isinstance(case.request, Path)]
        results = {
            name: measure(self._cascade, self._transcribed(name, recordings), self._scope)
            for name in names
        }
        return comparison("Recognisers", "Recogniser", results)

    def _transcribed(self, name: str, recordings: Sequence[Case]) -> list[Case]:
        hear = load_recogniser(name, self._cascade, self._scope, self._knowledge.models)
        return [
            replace(one, request=hear(read_sound_file(Path(one.request)))[:MAX_REQUEST_CHARACTERS])
            for one in tqdm(recordings, name, disable=None, leave=False)
        ]

    def _results(self, method: Method, knowledge: Knowledge) -> Results:
        if (method, knowledge) not in self._measured:
            cascade, has_lexicon = self._cascade, self._scope.lexicon is not None
            if (method, knowledge) != (cascade.method, self._knowledge):
                cascade = Cascade(cascade.rule_set, knowledge, method, has_lexicon=has_lexicon)
            self._measured[method, knowledge] = measure(cascade, self._heard, self._scope)
        return self._measured[method, knowledge]


def with_space(knowledge: Knowledge, file: Path) -> Knowledge:
    other = replace(knowledge, space_file=file)
    try:
        _ = other.space
    except OSError as error:
        raise ExperimentError(f"{file} cannot be read: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile):
        raise ExperimentError(f"{file} is not an LSA space. Make one with build_space.") from None
    return other
