"""Respells English text so that the voice says room numbers as people do."""

import re

from num2words import num2words

# A number that may label a door: 215, 215A, E023, B-12, 961.10. Never a part of 9:30 or 1,200.
LABEL = re.compile(
    r"(?<!\w)(?<!\d[:,.])(?:[A-Z]{1,3}[-./]?)?\d+(?:[-./]?[A-Z]?\d+)*+[A-Za-h]?(?!\w|[:,.]\d)"
)
LABEL_PART = re.compile(r"\d+|[A-Za-z]|(?<=\d)[-.](?=\d)")
UNIT = re.compile(
    r"[\s-]*(?:%|[ap]\.m\.|(?:(?:kilo)?met(?:re|er)s?|k?m|f(?:oo|ee)t|yards?|(?:step|second|minute"
    r"|hour|day|character|room|place)s?|people|[ap]m)\b)",
    re.IGNORECASE,
)
ROOM = re.compile(r"\broom\s+$", re.IGNORECASE)
DIALLED = re.compile(r"\b(?:call|dial|phone|extension)\s+$", re.IGNORECASE)

WHOLE_HOUR = re.compile(r"\b(?P<hour>\d\d?):00\b(?P<half_of_day>\s*[ap]\.?m\b)?", re.IGNORECASE)

# The voice would end its sentence at the full stop.
TITLES = {"Dr": "Doctor", "Prof": "Professor", "Mr": "Mr", "Mrs": "Mrs", "Ms": "Ms"}
TITLE = re.compile(rf"\b({'|'.join(TITLES)})\b\.?(?=\s)")

# A lone "A" would be read as the article.
SIGNS = {"A": "eigh", ".": "point", "-": "dash"}


def as_spoken(text: str) -> str:
    text = re.sub(r"[\[\]]", " ", text)  # Piper takes what stands in brackets for phonemes.
    text = TITLE.sub(lambda title: TITLES[title[1]], text)
    return WHOLE_HOUR.sub(_whole_hour, LABEL.sub(_respell, text))


def _whole_hour(match: re.Match[str]) -> str:
    """The voice would read 9:00 as “nine zero zero”."""
    hour = int(match["hour"])
    if hour in (0, 24):
        return "midnight"
    return f"{hour}{match['half_of_day'] or (' hundred' if hour > 12 else ' o’clock')}"


def _respell(match: re.Match[str]) -> str:
    label = match[0]
    before, after = match.string[: match.start()], match.string[match.end() :]
    if UNIT.match(after) and not ROOM.search(before):
        return label
    if DIALLED.search(before):
        return _digit_by_digit(label)
    return " ".join(
        _room_digits(part) if part.isdecimal() else SIGNS.get(part, part)
        for part in LABEL_PART.findall(label.upper())
    )


def _room_digits(digits: str) -> str:
    if len(digits) > 4 or (digits[0] == "0" and len(digits) > 1):
        return _digit_by_digit(digits)
    if len(digits) <= 2 or digits.endswith("000"):
        return _words(digits)
    head, tail = digits[:-2], digits[-2:]
    return f"{_words(head)} {'hundred' if tail == '00' else _room_digits(tail)}"


def _digit_by_digit(digits: str) -> str:
    return " ".join("oh" if digit == "0" else _words(digit) for digit in re.findall(r"\d", digits))


def _words(digits: str) -> str:
    return str(num2words(int(digits)))
