"""What the simulation reports: the paper's method and the default, side by side."""

import math
from collections.abc import Mapping

from nlu.evaluation import SWEEP
from nlu.experiment.analyses import breakdown
from nlu.experiment.scoring import Results
from nlu.experiment.tables import Cell, Table, comparison

SET_UP = """\
The paper's best gibberish score is 80.33, at 0.53. This set-up differs from the paper's:

- The grammar, the garbage and the written requests are the ones named above.
- Both methods learn from a sample of at most about 3,000 instantiations.
- The synonyms come from WordNet, and so does Foyer's shipped LSA space, where the paper's came
  from an encyclopaedia. With that space the feature scores are flattered.
- A part of a sentence is its first or last two thirds, and is never one that another rule has too.
- A request that is labelled with an action is right under any rule of that action.
- Thresholds from 0 are tried, and each method is shown at its best one for these same cases."""


def tables(simulated: Mapping[str, Results], written: Mapping[str, Results]) -> dict[str, Table]:
    return {
        "methods": comparison("Each method at its best single threshold", "Method", simulated),
        "peaks": _peaks(simulated),
        "by_kind": breakdown("kind", simulated),
        "requests": _requests(simulated, written),
    }


def sweep(methods: Mapping[str, Results]) -> Table:
    columns = [f"{name} {one}" for name in methods for one in methods[name].by_category(0)]
    rows = [
        [at, *(score for one in methods.values() for score in one.by_category(at).values())]
        for at in SWEEP
    ]
    return Table("The sweep", ["Threshold", *columns], rows)


def _peaks(methods: Mapping[str, Results]) -> Table:
    rows: list[list[Cell]] = []
    for name, results in methods.items():
        scores = {at: results.by_category(at)["gibberish"] for at in SWEEP}
        best = max(scores, key=scores.__getitem__)
        rows.append([name, best, scores[best]])
    return Table("The best gibberish score", ["Method", "Threshold", "Gibberish"], rows)


def _requests(simulated: Mapping[str, Results], written: Mapping[str, Results]) -> Table:
    rows: list[list[Cell]] = []
    for name, results in written.items():
        thresholds = {
            "none": -math.inf,
            "best": simulated[name].best_threshold,
            "usual": results.usual_threshold,
        }
        for label, at in thresholds.items():
            shown = f"{at:.2f}, its {label}" if math.isfinite(at) else label
            rows.append([name, shown, len(results.trials), results.right(at), results.wrong(at)])
    columns = ["Method", "Threshold", "Requests", "Right", "Wrong"]
    return Table("All the requests that people wrote", columns, rows)
