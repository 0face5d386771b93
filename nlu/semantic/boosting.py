"""Gradient-boosted trees over the LSA space."""

import numpy as np

from nlu.arrays import Floats
from nlu.english import DATA
from nlu.semantic.classifier import Examples, Knowledge, Method

ROUNDS = 40


class BoostedTrees:
    threshold = 0.5

    def __init__(self, examples: Examples, knowledge: Knowledge) -> None:
        from sklearn.ensemble import HistGradientBoostingClassifier  # Slow to import.

        self._space = knowledge.space
        self._none = len(examples.intents)
        background = (DATA / "background.txt").read_text(encoding="utf-8").splitlines()
        self._trees = HistGradientBoostingClassifier(
            learning_rate=0.2,
            max_iter=ROUNDS,
            max_depth=4,
            max_bins=32,
            min_samples_leaf=3,
            l2_regularization=1.0,
            early_stopping=False,
            random_state=0,
        ).fit(
            self._space.project([*examples.texts, *background], level_terms=True),
            [*examples.labels, *[self._none] * len(background)],
        )

    def scores(self, text: str) -> Floats:
        vector = self._space.project([text], level_terms=True)
        scores = np.zeros(self._none + 1, np.float32)
        scores[self._trees.classes_] = self._trees.predict_proba(vector)[0]
        return scores


BOOSTING = Method("boosting", BoostedTrees, spots_sentences=False)
