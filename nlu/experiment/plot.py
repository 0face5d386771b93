"""The paper's Figure 2: each category's score against the threshold, a panel for each method."""

from collections.abc import Mapping
from pathlib import Path

from nlu.evaluation import SWEEP
from nlu.experiment.extra import require
from nlu.experiment.scoring import Results

PAPERS_RANGE = (0.5, 1.0)
LINE_STYLES = ("solid", "dashed", "dotted")


class Plot:
    def __init__(self) -> None:
        """Make it before the work, so that a missing library is found at once."""
        self._figure = require("matplotlib.figure").Figure((10, 4), layout="constrained")

    def save(self, methods: Mapping[str, Results], file: Path) -> None:
        (panels,) = self._figure.subplots(1, len(methods), sharey=True, squeeze=False)
        for panel, (name, results) in zip(panels, methods.items(), strict=True):
            sweep = [results.by_category(threshold) for threshold in SWEEP]
            panel.axvspan(*PAPERS_RANGE, color="0.94", label="the paper's range")
            for category, style in zip(sweep[0], LINE_STYLES, strict=True):
                panel.plot(SWEEP, [one[category] for one in sweep], linestyle=style, label=category)
            panel.axvline(
                results.best_threshold, color="0.3", linewidth=0.8, label="best threshold"
            )
            panel.set(title=name, xlabel="Threshold", xlim=(0, 1))
            panel.grid(alpha=0.3)
        panels[0].set_ylabel("Score")
        entries = panels[0].get_legend_handles_labels()
        self._figure.legend(*entries, loc="outside lower center", ncols=5, frameon=False)
        self._figure.savefig(file)
