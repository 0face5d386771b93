"""Finds the places, events and roles that a request names, and those it names in vain."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from nlu.english import OWNERS, can_qualify_a_name, is_rare, word_set
from nlu.mention import SURE, Entry, Mention, Named, SlotType
from nlu.slots.phrases import Phrase, PhraseReader
from nlu.slots.terms import Term
from nlu.slots.vocabulary import (
    BROAD_WORDS,
    GENERIC_WORDS,
    Fit,
    Vocabulary,
    distinctive_keys,
    names_of,
)
from nlu.text import Utterance

BY_NAME = 1.0
BY_SHORT_NAME = 0.97
BY_KIND = 0.95
BY_PART = 0.85
DOUBTFUL = 0.5
ABSENT = 0.8
"""That the words name something, although it is not here."""
LONGEST_QUALIFIER = 2
MANY = 50
"""With this many matches the kiosk has to ask anyway, so they are not examined one by one."""

_LEADS_TO_A_NUMBER = word_set("to is find for or") | {""}
_FIRM = frozenset({Fit.NAME, Fit.SHORT_NAME, Fit.KIND})


class NameIndex:
    def __init__(
        self,
        slot: SlotType,
        entries: Iterable[Entry],
        kinds: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self._slot = slot
        self._vocabulary = Vocabulary(entries, kinds or {})

    def mentions(
        self, utterance: Utterance, terms: Sequence[Term], taken: Collection[int] = ()
    ) -> Iterator[Mention]:
        """They may overlap. Words at the positions `taken` are already accounted for."""
        by_span = defaultdict(list)
        for phrase in PhraseReader(self._vocabulary, utterance, terms).phrases():
            by_span[phrase.start, phrase.end].append(phrase)
        context = _Context(self._vocabulary, utterance, terms, taken)
        readings = (context.judge(phrases) for phrases in by_span.values())
        for reading in [*filter(None, readings), *context.unknown_numbers()]:
            if reading.named.entries or self._slot is SlotType.PLACE:
                start, end = terms[reading.start].start, terms[reading.end - 1].end
                words = utterance.written(start, end)
                yield Mention(self._slot, start, end, words, reading.named, reading.confidence)

    def whole_names(self, utterance: Utterance, terms: Sequence[Term]) -> Iterator[Mention]:
        for phrase in PhraseReader(self._vocabulary, utterance, terms).phrases():
            if phrase.fits == {Fit.NAME}:
                start, end = terms[phrase.start].start, terms[phrase.end - 1].end
                words = utterance.written(start, end)
                yield Mention(self._slot, start, end, words, Named(phrase.entries), phrase.quality)


@dataclass(frozen=True, slots=True)
class _Reading:
    start: int
    end: int
    named: Named
    confidence: float

    def in_vain(self, start: int, end: int) -> "_Reading":
        """The same words with more around them, which together name nothing here."""
        return _Reading(start, end, Named(near=self.named.entries | self.named.near), ABSENT)


class _Context:
    """Weighs the phrases of one span against each other and against the words around them."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        utterance: Utterance,
        terms: Sequence[Term],
        taken: Collection[int],
    ) -> None:
        self._vocabulary = vocabulary
        self._utterance = utterance
        self._terms = terms
        self._taken = taken

    def judge(self, phrases: Sequence[Phrase]) -> _Reading | None:
        start, end = phrases[0].start, phrases[0].end
        span = self._terms[start:end]
        if len(span) == 1 and not self._stands_alone(start):
            return None
        kind = next((phrase for phrase in phrases if phrase.kind), None)
        reading = _best(phrases, kind)
        is_only_a_word = kind is None and reading.confidence <= BY_PART
        is_ordinary = kind is not None or reading.confidence <= BY_SHORT_NAME
        names_a_sort = kind is not None or span[-1].key in BROAD_WORDS or span[0].key in BROAD_WORDS
        has_number = any(term.is_number for term in span)

        if self._is_designator(end) and (names_a_sort or reading.named.entries):
            if span[-1].key in GENERIC_WORDS and len(span) == 1:
                return self._unknown_number(start, end, ABSENT)
            return reading.in_vain(start, end + 1)
        if has_number and self._is_letter(start - 1):
            return reading.in_vain(start - 1, end)
        if is_ordinary and not has_number and (wider := self._with_qualifiers(start, end)):
            return reading.in_vain(*wider) if names_a_sort else None
        if is_only_a_word and self._qualifies(end):
            return None
        if is_ordinary and not names_a_sort and not has_number and self._key(start - 1) in OWNERS:
            return None
        return reading if reading.confidence else None

    def unknown_numbers(self) -> Iterator[_Reading]:
        for at, term in enumerate(self._terms):
            if term.is_number and len(term.key) >= 3 and self._key(at - 1) in _LEADS_TO_A_NUMBER:
                yield self._unknown_number(at, at, DOUBTFUL)

    def _unknown_number(self, start: int, at: int, confidence: float) -> _Reading:
        near = self._vocabulary.numbered_like(self._terms[at].key)
        return _Reading(start, at + 1, Named(near=near), confidence)

    def _stands_alone(self, at: int) -> bool:
        """A letter is no name by itself, and a short number only where a room is expected."""
        term = self._terms[at]
        if term.is_ordinal or term.is_plain or (term.key.isalpha() and len(term.key) == 1):
            return False
        if not term.is_number:  # "Which office is she in" asks for no office.
            return not (term.key in BROAD_WORDS and self._key(at - 1) in {"which", "what"})
        expected = self._key(at - 1) in _LEADS_TO_A_NUMBER
        return (expected or len(term.key) >= 3) and not self._qualifies(at + 1)

    def _with_qualifiers(self, start: int, end: int) -> tuple[int, int] | None:
        """The span with the words that say which one is meant, if there are any."""
        first = start
        while start - first < LONGEST_QUALIFIER and self._joins(first) and self._is_word(first - 1):
            first -= 1
        if first < start:
            return first, end
        return (start, end + 2) if self._key(end) == "of" and self._is_word(end + 1) else None

    def _is_designator(self, at: int) -> bool:
        """The "F" of "conference room F", but not the "5" of "the cafe 5 minutes ago"."""
        if not self._is_free(at) or not self._joins(at):
            return False
        term = self._terms[at]
        ends_phrase = not self._joins(at + 1) or self._key(at + 1) == "please"
        if term.is_plain:
            return len(term.key) == 1 and term.key != "i" and ends_phrase
        return (term.is_number or len(term.key) == 1) and not self._qualifies(at + 1)

    def _is_letter(self, at: int) -> bool:
        return self._is_word(at) and len(self._key(at)) == 1 and self._joins(at + 1)

    def _qualifies(self, at: int) -> bool:
        return self._joins(at) and self._is_word(at)

    def _is_word(self, at: int) -> bool:
        return self._is_free(at) and can_qualify_a_name(self._terms[at].letters)

    def _is_free(self, at: int) -> bool:
        return 0 <= at < len(self._terms) and self._terms[at].start not in self._taken

    def _joins(self, at: int) -> bool:
        """Whether a term follows the one before it with no break."""
        inside = 0 < at < len(self._terms)
        return inside and not self._utterance.words[self._terms[at].start].opens_clause

    def _key(self, at: int) -> str:
        return self._utterance.key_at(self._terms[at].start) if 0 <= at < len(self._terms) else ""


def _best(phrases: Sequence[Phrase], kind: Phrase | None) -> _Reading:
    """The surest reading, narrowed by the others where they agree with it."""
    rated = sorted(map(_rate, phrases), key=lambda one: -one.confidence)
    found = [one for one in rated if one.named.entries and one.confidence]
    if kind and not kind.entries:
        # "The bank" is a kind of place, and not short for the Blood Bank.
        firm = [one for one in found if one.confidence > BY_PART]
        near = frozenset().union(*(one.named.entries for one in found))
        return (
            firm[0]
            if firm
            else replace(rated[0], named=Named(frozenset(), near, kind.kind), confidence=ABSENT)
        )
    if not found:
        return replace(rated[0], named=Named(), confidence=0.0)
    best = found[0]
    entries = frozenset().union(
        *(o.named.entries for o in found if o.confidence == best.confidence)
    )
    for other in found:
        if other.confidence >= SURE:
            entries = (entries & other.named.entries) or entries
    return replace(best, named=Named(entries, kind=kind.kind if kind else None))


def _rate(phrase: Phrase) -> _Reading:
    entries, confidence = phrase.entries, 0.0
    if Fit.NAME in phrase.fits:
        confidence = BY_NAME
    elif Fit.SHORT_NAME in phrase.fits:
        confidence = BY_SHORT_NAME
    elif Fit.KIND in phrase.fits:
        confidence = BY_KIND
    elif phrase.fits - {Fit.DESCRIPTION, Fit.GENERIC}:
        entries, confidence = _rate_part(phrase)
    if phrase.fits & _FIRM and Fit.GENERIC in phrase.fits:
        confidence -= 0.01  # "Cardiology office" is the Cardiology Office before it is Cardiology.
    return _Reading(phrase.start, phrase.end, Named(entries), confidence * phrase.quality)


def _rate_part(phrase: Phrase) -> tuple[frozenset[Entry], float]:
    """Some of a name's words: enough of them, or a rare one, and nothing that is not its own."""
    if len(phrase.entries) > MANY:
        return phrase.entries, BY_PART
    covered = frozenset(
        entry
        for entry in phrase.entries
        if any(phrase.keys >= set(distinctive_keys(name) or [""]) for name in names_of(entry))
    )
    if covered:
        return covered, BY_PART
    if phrase.fits & {Fit.GENERIC, Fit.DESCRIPTION} or phrase.fits == {Fit.STEM}:
        return phrase.entries, DOUBTFUL
    is_enough = len(phrase.keys) > 1 or all(map(is_rare, phrase.keys))
    if phrase.fits == {Fit.INITIALS}:  # Any two letters are the initials of something.
        is_enough = len("".join(phrase.keys)) > 2
    return phrase.entries, BY_PART if is_enough else DOUBTFUL
