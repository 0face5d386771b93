"""What a request is about, as a vector."""

import numpy as np

from nlu.arrays import Floats
from nlu.english import PLAIN_WORDS
from nlu.semantic.classifier import Knowledge
from nlu.text import keys_of


def gist(text: str, knowledge: Knowledge) -> Floats:
    """Of the telling words alone, or everything that starts "where is the" would be alike."""
    telling = " ".join(key for key in keys_of(text) if key not in PLAIN_WORDS)
    return np.asarray(knowledge.encoder.encode(telling or text)[0], np.float32)
