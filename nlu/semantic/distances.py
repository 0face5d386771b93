"""The paper's nearest neighbour, under other distances than the cosine."""

from functools import partial

import numpy as np

from nlu.arrays import Floats
from nlu.semantic.classifier import Examples, Knowledge, Method

NORMS = {"manhattan": 1, "euclidean": 2, "chebyshev": np.inf}


class NearestByDistance:
    threshold = 0.6

    def __init__(self, norm: float, examples: Examples, knowledge: Knowledge) -> None:
        self._length = partial(np.linalg.norm, ord=norm, axis=1)
        self._examples = examples
        self._space = knowledge.space
        self._vectors = self._space.project(examples.texts)
        self._lengths = self._length(self._vectors)

    def scores(self, text: str) -> Floats:
        """From 1 at no distance, to 0 at the farthest that two such vectors can be."""
        vector = self._space.project([text])
        best = np.zeros(len(self._examples.intents) + 1, np.float32)
        if vector.any():
            farthest = self._lengths + self._length(vector)
            closeness = 1 - self._length(self._vectors - vector) / farthest
            np.maximum.at(best, self._examples.labels, closeness)
        return best


DISTANCES = tuple(
    Method(name, partial(NearestByDistance, norm), spots_sentences=False)
    for name, norm in NORMS.items()
)
