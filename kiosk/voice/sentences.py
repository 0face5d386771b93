"""Cuts a reply into the pieces that are spoken one at a time."""

import re
import textwrap

from kiosk.voice.piper import is_speakable

# Piper keeps about 1.3 MB for each character of the longest line that it has ever been given.
LONGEST_PHRASE = 80

SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?![a-z\s])|\n+")
ABBREVIATION = re.compile(r"(?:^|\s)(?:Dr|Prof|Mrs?|Ms|Mx|St|Rev|Dept|No|[A-Z])\.$")
CLAUSE_END = re.compile(r"(?<=[,;:])\s+")


def sentences(reply: str) -> list[str]:
    found: list[str] = []
    for piece in filter(is_speakable, SENTENCE_END.split(reply.strip())):
        if found and ABBREVIATION.search(found[-1]):
            found[-1] += f" {piece}"
        else:
            found.append(piece)
    return found


def phrases(sentence: str) -> list[str]:
    """Pieces of at most LONGEST_PHRASE characters, cut at a comma where there is one."""
    found: list[str] = []
    for clause in CLAUSE_END.split(sentence):
        if found and len(found[-1]) + len(clause) < LONGEST_PHRASE:
            found[-1] += f" {clause}"
        else:
            found += textwrap.wrap(clause, LONGEST_PHRASE, break_on_hyphens=False)
    return list(filter(is_speakable, found))
