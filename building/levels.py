"""Guesses where a floor is in the stack from the label that staff gave it."""

import re
from functools import lru_cache

NAMED_LEVELS = {
    **dict.fromkeys(("g", "gf", "ground", "eg", "rdc", "l", "lobby", "main"), 0.0),
    **dict.fromkeys(("b", "basement", "lg", "lower ground", "ll", "lower", "ug", "u"), -1.0),
    **dict.fromkeys(("m", "mezzanine"), 0.5),
    "first": 1.0,
    "second": 2.0,
    "third": 3.0,
    "fourth": 4.0,
    "fifth": 5.0,
}
NUMBERED = re.compile(r"(?P<below>-|\b(?:b|basement|lg|ll|ug|u|p) ?)?(?P<number>\d+(?:\.\d+)?)")


def level_from_label(label: str) -> float:
    """ "2" is 2, "G" is 0 and "B1" is -1. A label that says nothing is 0."""
    words = re.sub(r"\b(floor|level)\b", "", label.casefold()).strip()
    if match := NUMBERED.search(words):
        return float(match["number"]) * (-1 if match["below"] else 1)
    return NAMED_LEVELS.get(words, 0.0)


@lru_cache(maxsize=1024)
def floor_key(label: str) -> str:
    """The same for "2", "02", "Floor 2" and "2nd floor", and for "G" and "Ground"."""
    words = re.sub(r"\b(floor|level)\b", "", label.casefold()).strip() or label.casefold()
    if number := re.fullmatch(r"(-?\d{1,9})(st|nd|rd|th|\.0)?", words):
        return str(int(number[1]))
    level = NAMED_LEVELS.get(words, 0)
    return f"{level:g}" if level >= 1 else {"ground": "g", "basement": "b"}.get(words, words)
