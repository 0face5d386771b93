"""Decodes speech freely and under the grammar, and lets the sound decide between the results."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

from nlu.arrays import Floats
from nlu.cascade import MAX_REQUEST_CHARACTERS, Cascade, Scope
from nlu.grammar.chart import Allowance
from nlu.grammar.lattice import spelt_out
from nlu.slots.sound_alikes import SoundAlike
from nlu.speech.constraints import Constraints, as_sentence, constraints_for, tokens_for
from nlu.speech.readings import Hearing, Reading, choose, distance
from nlu.speech.whisper import Encoding, Transcript, Whisper

QUICK_MARGIN = 3.0
"""Seconds of silence encoded after the speech. With less, Whisper drops and repeats words."""
CAREFUL_MARGIN = 12.0
SURE_UP_TO = 2.0
"""Doubt, as minus a log-probability, up to which an expected transcript is taken as it is."""
WARY_FROM = 0.9
CONFUSABLE = 0.75
SURE_OF_OTHER_TALK_UP_TO = 1.2
CLEAR_PARAPHRASE = 0.4
LIKENESS_WHEN_SURE = 0.78
LIKENESS_PER_DOUBT = 0.07
MUDDLED_FROM = 3.0
"""With this much doubt and nothing expected, the sound is encoded again with more care."""
NO_SPEECH_ABOVE = 0.5

VERBATIM = 0.92
SHORTLIST = 4
BEAMS = 3
MAX_SCORED = 5
NEAREST = Allowance(edits=3.0, sentences=3)
NEAREST_WITH_NAMES = Allowance(edits=1.2, sentences=1)
"""A site's rules are many, and the semantic stage understands most near misses anyway."""


class Recogniser:
    def __init__(self, whisper: Whisper) -> None:
        self._whisper = whisper
        self._constraints: WeakKeyDictionary[Cascade, dict[frozenset[str] | None, Constraints]]
        self._constraints = WeakKeyDictionary()

    def partial(self, speech: Floats) -> str:
        (free,) = self._whisper.decode(self._whisper.encode(speech, QUICK_MARGIN), "")
        return "" if free.looped or _is_noise(free) else free.text

    def constraints(self, cascade: Cascade, scope: Scope) -> Constraints:
        known = self._constraints.setdefault(cascade, {})
        if scope.grammars not in known:
            known[scope.grammars] = constraints_for(cascade, scope, self._whisper)
        return known[scope.grammars]

    def hear(self, speech: Floats, cascade: Cascade, scope: Scope) -> Hearing:
        if not len(speech):
            return Hearing("")
        session = _Session(self._whisper, self.constraints(cascade, scope), cascade, scope)
        encoding = self._whisper.encode(speech, QUICK_MARGIN)
        free = session.freely(encoding)
        if _is_noise(free):
            return Hearing("")
        if not free.looped:
            hearing, is_expected = session.weigh(encoding, free)
            if is_expected or -free.log_probability < MUDDLED_FROM:
                return hearing
        encoding = self._whisper.encode(speech, CAREFUL_MARGIN)
        free = session.freely(encoding, beams=BEAMS)
        return Hearing("") if _is_noise(free) else session.weigh(encoding, free)[0]


class _Session:
    def __init__(
        self, whisper: Whisper, constraints: Constraints, cascade: Cascade, scope: Scope
    ) -> None:
        self._whisper = whisper
        self._constraints = constraints
        self._cascade = cascade
        self._scope = scope

    def freely(self, encoding: Encoding, beams: int = 1) -> Transcript:
        return self._whisper.decode(encoding, self._constraints.prompt, beams=beams)[0]

    def weigh(self, encoding: Encoding, transcript: Transcript) -> tuple[Hearing, bool]:
        """The best account of the sound, and whether it is a request that was expected."""
        free, doubt = self._read_freely(transcript.text), -transcript.log_probability
        alikes = self._sound_alikes(free, doubt)
        if doubt <= self._tolerable_doubt(free, alikes):
            return Hearing(free.text), free.is_expected

        names = ", ".join(alike.sounds_like for alike in reversed(alikes))
        proposed = map(self._read, dict.fromkeys(self._proposals(encoding, free, alikes, names)))
        distinct = {spelt_out(one.lattice.utterance): one for one in [*reversed([*proposed]), free]}
        worthy = [
            one
            for one in distinct.values()
            if one is not free and _is_worth_scoring(one, free, alikes)
        ]
        readings = [free, *sorted(worthy, key=lambda one: distance(one, free))[:MAX_SCORED]]
        if len(readings) == 1:
            return Hearing(
                free.text, is_sure=free.is_expected or doubt < MUDDLED_FROM
            ), free.is_expected
        # With the names as its prompt, Whisper no longer holds their rarity against them.
        scores = self._whisper.score(encoding, names, [as_sentence(one.text) for one in readings])
        hearing = choose(readings, scores, doubt, is_closed=self._scope.lexicon is None)
        is_expected = next(one for one in readings if one.text == hearing.text).is_expected
        is_sure = hearing.is_sure and (is_expected or doubt < MUDDLED_FROM)
        return _as_staff_write_it(replace(hearing, is_sure=is_sure), alikes), is_expected

    def _tolerable_doubt(self, free: Reading, alikes: Sequence[SoundAlike]) -> float:
        """Up to which the free transcript is taken as it is, which is the quick way."""
        if not free.is_expected:
            return SURE_OF_OTHER_TALK_UP_TO if self._scope.lexicon and not alikes else -math.inf
        meant = {entry for name in free.names for entry in name.named.entries}
        could_be_another = any(
            one.likeness >= CONFUSABLE and not one.entries & meant for one in alikes
        )
        is_loose = any(name.confidence < VERBATIM for name in free.names)
        return WARY_FROM if could_be_another or is_loose or _has_a_number(free) else SURE_UP_TO

    def _proposals(
        self, encoding: Encoding, free: Reading, alikes: Sequence[SoundAlike], names: str
    ) -> Iterator[str]:
        """Decodings within the rules and names, the sentences nearest them, and names put in."""
        utterance = free.lattice.utterance
        doubted = {at for alike in alikes for at in range(alike.start, alike.end)}
        undoubted = [
            utterance.written(at, at + 1) for at in range(len(utterance)) if at not in doubted
        ]
        words = [*(one.sounds_like for one in alikes), *(undoubted if self._scope.lexicon else ())]
        allowed = self._constraints.tokens | tokens_for(words, self._whisper)
        prompt = f"{names}. {self._constraints.prompt}" if names else self._constraints.prompt
        beams = self._whisper.decode(encoding, prompt, allowed, BEAMS)
        decodings = [beam.text for beam in beams if not beam.looped]
        yield from decodings
        yield from (utterance.replacing([(one.start, one.end, one.sounds_like)]) for one in alikes)
        ending = "?" if free.text.endswith("?") else "."
        for text in dict.fromkeys([free.text, *decodings[:1]]):
            yield from (sentence + ending for sentence in self._nearest_sentences(text))

    def _nearest_sentences(self, text: str) -> Iterator[str]:
        allowance = NEAREST_WITH_NAMES if self._scope.lexicon else NEAREST
        rules = self._cascade.live_rules(self._scope)
        matches = self._cascade.matcher.nearest(self._scope.lattice(text), rules, allowance)
        return (
            " ".join(match.parse.words)
            for match in matches
            if match.parse.cost < matches[0].parse.cost + 1
        )

    def _sound_alikes(self, free: Reading, doubt: float) -> list[SoundAlike]:
        if self._scope.lexicon is None:
            return []
        alikes = self._scope.lexicon.sound_alikes.in_request(free.lattice.utterance, free.names)
        least = LIKENESS_WHEN_SURE - LIKENESS_PER_DOUBT * doubt
        return [alike for alike in alikes if alike.likeness >= least][:SHORTLIST]

    def _read_freely(self, text: str) -> Reading:
        """With a lexicon, a clear paraphrase that needs no name is as good as a sentence."""
        reading = self._read(text)
        if self._scope.lexicon is None or reading.is_sentence or reading.names:
            return reading
        meaning = self._cascade.understand(reading.text, self._scope)
        is_clear = meaning.score >= CLEAR_PARAPHRASE and not meaning.unknown_name
        return replace(
            reading, is_sentence=is_clear and not self._cascade.index.takes_a_name(meaning.intent)
        )

    def _read(self, text: str) -> Reading:
        return Reading.of(text[:MAX_REQUEST_CHARACTERS], self._cascade, self._scope)


def _is_worth_scoring(reading: Reading, free: Reading, alikes: Sequence[SoundAlike]) -> bool:
    """A sentence of the grammar, or the words with another name in them."""
    said = reading.text.casefold()
    has_new_name = any(alike.sounds_like.casefold() in said for alike in alikes)
    return reading.is_expected and (reading.is_sentence or has_new_name or _has_a_number(free))


def _has_a_number(reading: Reading) -> bool:
    return any(character.isdigit() for name in reading.names for character in name.words)


def _is_noise(transcript: Transcript) -> bool:
    has_words = any(map(str.isalnum, transcript.text))
    return not has_words or transcript.no_speech > NO_SPEECH_ABOVE


def _as_staff_write_it(hearing: Hearing, alikes: Sequence[SoundAlike]) -> Hearing:
    text = hearing.text
    for alike in alikes:
        text = text.replace(alike.sounds_like, alike.name)
    return replace(hearing, text=text)
