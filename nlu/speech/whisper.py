"""The three things that Foyer asks of Whisper: encode once, decode, and score given sentences."""

import math
import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
from ctranslate2 import StorageView
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_suppressed_tokens

from nlu.arrays import Floats
from nlu.models import ModelUnavailableError, ensure_model
from nlu.speech.audio import RATE
from nlu.speech.conversion import download_and_convert

SIZES = ("tiny", "base", "small", "medium", "large-v2", "large-v3", "large-v3-turbo")
NAMES = (*SIZES, *(f"{size}.en" for size in SIZES[:4]))

WORKERS = max(1, min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 2, 8))
"""One thread each: a second thread hardly speeds up one request, but can serve another."""
FULL_WINDOW = 30.0
POSITIONS_PER_SECOND = 50
SILENCE_STRIDE = 8
MAX_PROMPT_TOKENS = 120
SHORTEST_LOOP = 4
TOKENS_PER_SECOND = 9
"""More than anyone says; a decoding that gets this far is in a loop."""


@dataclass(frozen=True, slots=True)
class Encoding:
    states: Floats
    seconds: float


@dataclass(frozen=True, slots=True)
class Transcript:
    text: str
    log_probability: float
    tokens: int
    no_speech: float
    looped: bool


def model_folder(name: str, models: Path) -> Path:
    """`name` is a Whisper size, fetched on first use, or a folder with a CTranslate2 model."""
    if name in NAMES:
        return ensure_model(models / f"whisper-{name}", partial(download_and_convert, name))
    folder = Path(name).expanduser()
    if not all((folder / file).is_file() for file in ("model.bin", "tokenizer.json")):
        raise ModelUnavailableError(
            f"The speech model “{name}” is neither a folder with model.bin and tokenizer.json nor"
            f" one of {', '.join(NAMES)}."
        )
    return folder


class Whisper:
    def __init__(self, folder: Path) -> None:
        try:
            loaded = WhisperModel(
                str(folder), "cpu", compute_type="int8", cpu_threads=1, num_workers=WORKERS
            )
        except RuntimeError as error:
            raise ModelUnavailableError(
                f"The speech model in {folder} is damaged ({error}). Delete it and start again."
            ) from error
        self._model, self._features = loaded.model, loaded.feature_extractor
        self._tokenizer = Tokenizer(
            loaded.hf_tokenizer, self._model.is_multilingual, task="transcribe", language="en"
        )
        self._non_speech = list(get_suppressed_tokens(self._tokenizer, [-1]) or ())
        self.tokens_of = lru_cache(65_536)(self._tokens_of)
        self._silence = self._encode(np.zeros(0, np.float32), FULL_WINDOW)

    def encode(self, speech: Floats, margin: float) -> Encoding:
        """Encodes the speech and `margin` seconds more, where Whisper would take 30 seconds.

        The decoder expects the rest of the 30 seconds and loops without them, so a sample of the
        encoding of silence, which is always the same, stands in.
        """
        seconds = len(speech) / RATE
        states = self._encode(speech, min(seconds + margin, FULL_WINDOW))
        rest = self._silence[:, states.shape[1] :: SILENCE_STRIDE]
        return Encoding(np.concatenate([states, rest], axis=1), seconds)

    def decode(
        self,
        encoding: Encoding,
        prompt: str,
        allowed: Collection[int] | None = None,
        beams: int = 1,
    ) -> list[Transcript]:
        """One transcript for each beam, the best first, of only the `allowed` tokens if given."""
        start = [*self._start(prompt), self._tokenizer.no_timestamps]
        budget = 8 + math.ceil(TOKENS_PER_SECOND * encoding.seconds)
        (result,) = self._model.generate(
            StorageView.from_array(encoding.states),
            [start],
            beam_size=beams,
            num_hypotheses=beams,
            length_penalty=0,
            max_length=max(2 * budget, len(start) + budget),  # CTranslate2 allows half of this.
            suppress_tokens=self._non_speech if allowed is None else self._all_but(allowed),
            return_scores=True,
            return_no_speech_prob=True,
        )
        return [
            Transcript(
                self._tokenizer.decode(tokens).strip(),
                score,
                len(tokens),
                result.no_speech_prob,
                looped=len(tokens) >= budget or _says_it_twice(tokens),
            )
            for tokens, score in zip(result.sequences_ids, result.scores, strict=True)
        ]

    def score(self, encoding: Encoding, prompt: str, sentences: Sequence[str]) -> list[float]:
        """The log-probability that each was what was said. They should end in punctuation."""
        states = StorageView.from_array(np.repeat(encoding.states, len(sentences), axis=0))
        tokens = [self._tokenizer.encode(" " + sentence) for sentence in sentences]
        # The alignment itself is not wanted, so it is made over as few frames as possible.
        results = self._model.align(states, self._start(prompt), tokens, 4, median_filter_width=1)
        return [float(np.log(np.add(one.text_token_probs, 1e-12)).sum()) for one in results]

    def _encode(self, speech: Floats, window: float) -> Floats:
        frames = 2 * math.ceil(window * POSITIONS_PER_SECOND)
        padded = np.zeros(frames * self._features.hop_length, np.float32)
        padded[: len(speech)] = speech * (0.5 / max(np.abs(speech).max(initial=0), 1e-4))
        features = np.ascontiguousarray(self._features(padded, padding=0)[np.newaxis, :, :frames])
        return np.array(self._model.encode(StorageView.from_array(features)))

    def _start(self, prompt: str) -> list[int]:
        previous = self._tokenizer.encode(" " + prompt)[-MAX_PROMPT_TOKENS:] if prompt else []
        lead = [self._tokenizer.sot_prev, *previous] if previous else []
        return [*lead, *self._tokenizer.sot_sequence]

    def _tokens_of(self, phrase: str) -> frozenset[int]:
        """However Whisper might capitalise it."""
        forms = {phrase, phrase.lower(), phrase.capitalize(), phrase.title()}
        return frozenset(token for form in forms for token in self._tokenizer.encode(" " + form))

    def _all_but(self, allowed: Collection[int]) -> list[int]:
        suppressed = np.ones(self._tokenizer.timestamp_begin, bool)
        suppressed[[*allowed, self._tokenizer.eot]] = False
        tokens: list[int] = np.flatnonzero(suppressed).tolist()
        return tokens


def _says_it_twice(tokens: Sequence[int]) -> bool:
    half = len(tokens) // 2
    return half >= SHORTEST_LOOP and tokens[:half] == tokens[half:]
