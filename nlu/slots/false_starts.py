"""Drops a number that the speaker took back: "ward two, sorry, three" is "ward three"."""

import re
from itertools import pairwise

from nlu.slots.terms import terms_of
from nlu.text import Utterance, read

_TAKING_BACK = re.compile(r"(no |oh )?(sorry|no wait|i mean|i meant|make that)( no| i mean)?")


def without_false_starts(utterance: Utterance) -> Utterance:
    numbers = [term for term in terms_of(utterance) if term.is_number]
    taken_back = [
        (first.start, second.start, "")
        for first, second in pairwise(numbers)
        if _TAKING_BACK.fullmatch(" ".join(utterance.keys[first.end : second.start]))
    ]
    return read(utterance.replacing(taken_back)) if taken_back else utterance
