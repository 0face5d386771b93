"""The default method: kernel ridge on LSA, character n-grams and the sentence encoder together."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np
import scipy.linalg

from nlu.arrays import Floats
from nlu.english import DATA
from nlu.semantic.classifier import Examples, Knowledge, Method

ENCODER_SHARE = 0.6
LSA_SHARE = 0.15
NGRAM_SHARE = 0.25
SHARPNESS = 1.5
"""How fast the kernel falls as two sentences grow apart."""
RIDGE = 0.05
THRESHOLD = 0.25
"""Lower lets more paraphrases through, and more talk that is no request."""
CLAIMED = 0.5
"""A background sentence this close to a rule's own is that rule's business, not "none"."""


class FusedRidge:
    def __init__(self, examples: Examples, knowledge: Knowledge) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer  # Slow to import.

        self._space, self._encoder = knowledge.space, knowledge.encoder
        texts, labels = self._training_set(examples)
        self._ngrams = TfidfVectorizer(
            analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True, dtype=np.float32
        )
        sparse = self._ngrams.fit_transform(texts)
        self._sparse = sparse.T.tocsr()
        self._dense = self._dense_features(texts, self._encoder.encode_lasting(texts))

        kernel = self._kernel(self._dense, (sparse @ self._sparse).toarray())
        kernel[np.diag_indices_from(kernel)] += RIDGE
        targets = np.eye(len(examples.intents) + 1, dtype=np.float32)[labels]
        factor = scipy.linalg.cho_factor(kernel.T, overwrite_a=True, check_finite=False)
        self._weights: Floats = scipy.linalg.cho_solve(factor, targets, check_finite=False)

    def scores(self, text: str) -> Floats:
        dense = self._dense_features([text], self._encoder.encode(text)[np.newaxis])
        shared_ngrams = (self._ngrams.transform([text]) @ self._sparse).toarray()
        scores: Floats = self._kernel(dense, shared_ngrams)[0] @ self._weights
        return scores

    def _training_set(self, examples: Examples) -> tuple[list[str], list[int]]:
        """The rules' sentences, their names, and background talk for "none of these"."""
        own = [*examples.texts, *map(_name_in_words, examples.intents)]
        background = _background()
        closeness = self._encoder.encode_lasting(background) @ self._encoder.encode_lasting(own).T
        unclaimed = [background[row] for row in np.flatnonzero(closeness.max(axis=1) < CLAIMED)]
        none = len(examples.intents)
        return own + unclaimed, [*examples.labels, *range(none), *[none] * len(unclaimed)]

    def _dense_features(self, texts: Sequence[str], encoded: Floats) -> Floats:
        latent = self._space.project(texts, level_terms=True)
        return np.hstack([encoded * ENCODER_SHARE**0.5, latent * LSA_SHARE**0.5])

    def _kernel(self, dense: Floats, shared_ngrams: Floats) -> Floats:
        """Works in `shared_ngrams`, which for a large grammar is a large array."""
        kernel = shared_ngrams
        kernel *= NGRAM_SHARE
        kernel += dense @ self._dense.T
        kernel -= 1
        kernel *= SHARPNESS
        np.exp(kernel, out=kernel)
        # Without its constant part, what resembles nothing scores nothing.
        kernel -= np.exp(-SHARPNESS, dtype=np.float32)
        return kernel


def _name_in_words(intent: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", intent).lower()


@cache
def _background() -> list[str]:
    return (DATA / "background.txt").read_text(encoding="utf-8").splitlines()


FUSED = Method("fused", FusedRidge, THRESHOLD)
