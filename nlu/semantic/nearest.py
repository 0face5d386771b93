"""The paper's method: the nearest instantiation in the LSA space, by cosine."""

import numpy as np

from nlu.arrays import Floats
from nlu.semantic.classifier import Examples, Knowledge, Method


class NearestInstantiation:
    threshold = 0.65  # The usual one for LSA, as the paper says.

    def __init__(self, examples: Examples, knowledge: Knowledge) -> None:
        self._examples = examples
        self._space = knowledge.space
        self._vectors = self._space.project(examples.texts)

    def scores(self, text: str) -> Floats:
        cosines = self._vectors @ self._space.project([text])[0]
        best = np.zeros(len(self._examples.intents) + 1, np.float32)
        np.maximum.at(best, self._examples.labels, cosines)
        return best


PAPER = Method("paper", NearestInstantiation, spots_sentences=False)
