"""The paper's score: 1 for the intended rule, -1 for another and 0 for none, as a percentage.

What is out of scope scores 1 for being declined.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from tqdm import tqdm

from nlu.cascade import Cascade, Scope
from nlu.evaluation import SWEEP, Case, Trial, run


@dataclass(frozen=True)
class Results:
    """Trials with no threshold, from which the outcome at any threshold follows."""

    trials: Sequence[Trial]
    usual_threshold: float

    @cached_property
    def best_threshold(self) -> float:
        """The single one at which the categories' mean score is highest."""
        return max(SWEEP, key=self.score)

    def score(self, threshold: float) -> float:
        return fmean(self.by_category(threshold).values())

    def by_category(self, threshold: float) -> dict[str, float]:
        """A category's score is the mean of its kinds' scores."""
        scores = defaultdict(list)
        for kind, results in self._kinds.items():
            scores[kind.partition("/")[0]].append(results.points(threshold))
        return {category: fmean(kinds) for category, kinds in scores.items()}

    def points(self, threshold: float) -> float:
        return self.right(threshold) - self.wrong(threshold)

    def right(self, threshold: float) -> float:
        return _percentage(
            trial.best_is_right if _fires(trial, threshold) else trial.case.intent is None
            for trial in self.trials
        )

    def wrong(self, threshold: float) -> float:
        return _percentage(_fires(one, threshold) and not one.best_is_right for one in self.trials)

    def split(self, label_of: Callable[[Case], str]) -> Mapping[str, "Results"]:
        groups = defaultdict(list)
        for trial in self.trials:
            groups[label_of(trial.case)].append(trial)
        return {label: Results(trials, self.usual_threshold) for label, trials in groups.items()}

    @cached_property
    def _kinds(self) -> Mapping[str, "Results"]:
        return self.split(lambda case: case.kind)


def measure(cascade: Cascade, cases: Iterable[Case], scope: Scope) -> Results:
    """The cases must be text. With the threshold lifted, only "none of these" still declines."""
    usual, cascade.index.threshold = cascade.index.threshold, -math.inf
    try:
        trials = [
            run(case, lambda text: cascade.understand(str(text), scope))
            for case in tqdm(cases, cascade.method.name, disable=None, leave=False)
        ]
    finally:
        cascade.index.threshold = usual
    return Results(trials, usual)


def _fires(trial: Trial, threshold: float) -> bool:
    return trial.meaning.intent is not None and trial.best_score >= threshold


def _percentage(flags: Iterable[bool]) -> float:
    return 100 * fmean(flags)
