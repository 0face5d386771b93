"""Follows a stream of sound and tells where speech begins and pauses, with Silero's detector."""

from collections.abc import Iterator

import numpy as np
from faster_whisper.vad import get_vad_model

from nlu.arrays import Floats
from nlu.speech.audio import MAX_SECONDS, RATE, SpeechTooLongError

FRAME = 512
FRAME_SECONDS = FRAME / RATE
_CONTEXT = 64

STARTS_ABOVE = 0.5
CONTINUES_ABOVE = 0.45
LEAST_SPEECH_FRAMES = 4
"""A clink or a cough is over sooner."""
LEAST_RESUMING_FRAMES = 2
LEAD_IN_SECONDS = 0.8
"""Kept from before speech was noticed, so that the first syllable is never lost."""
TAIL_SECONDS = 0.4
TARGET_PEAK = 0.5
MAX_GAIN = 100.0


class Endpointer:
    """All times are measured in sound received, so its pace makes no difference."""

    def __init__(self) -> None:
        self._session = get_vad_model().session
        self._memory = [np.zeros((1, 1, 128), np.float32)] * 2
        self._frames: list[Floats] = []
        self._unframed: Floats = np.zeros(0, np.float32)
        self._peak = TARGET_PEAK / MAX_GAIN
        self._run = 0
        self._first: int | None = None
        self._last = 0

    @property
    def has_speech(self) -> bool:
        return self._first is not None

    @property
    def seconds(self) -> float:
        return len(self._frames) * FRAME_SECONDS

    @property
    def speech_ends(self) -> float:
        """When speech was last heard."""
        return self._last * FRAME_SECONDS

    @property
    def pause(self) -> float:
        return self.seconds - self.speech_ends

    def advance(self, samples: Floats) -> Iterator[None]:
        """Yields after each frame, so that the caller can stop at any of them."""
        self._unframed = np.concatenate([self._unframed, samples])
        while len(self._unframed) >= FRAME:
            frame, self._unframed = self._unframed[:FRAME], self._unframed[FRAME:]
            self._note(self._probability(frame), frame)
            yield

    def speech(self) -> Floats:
        """What has been said so far; empty if nothing has."""
        if self._first is None:
            return np.zeros(0, np.float32)
        start = max(0, self._first - round(LEAD_IN_SECONDS / FRAME_SECONDS))
        return np.concatenate(
            self._frames[start : self._last + round(TAIL_SECONDS / FRAME_SECONDS)]
        )

    def _probability(self, frame: Floats) -> float:
        before = self._frames[-1][-_CONTEXT:] if self._frames else np.zeros(_CONTEXT, np.float32)
        self._peak = max(self._peak, float(np.abs(frame).max()))
        gain = max(1.0, TARGET_PEAK / self._peak)  # The detector misses a quiet microphone.
        window = np.concatenate([before, frame])[np.newaxis] * np.float32(gain)
        inputs = dict(zip(("input", "h", "c"), (window, *self._memory), strict=True))
        probability, *self._memory = self._session.run(None, inputs)
        return float(probability.item())

    def _note(self, probability: float, frame: Floats) -> None:
        self._frames.append(frame)
        is_speech = probability > (CONTINUES_ABOVE if self._run else STARTS_ABOVE)
        self._run = self._run + 1 if is_speech else 0
        if self._first is None and self._run >= LEAST_SPEECH_FRAMES:
            self._first = len(self._frames) - self._run
        if self._first is not None and self._run >= LEAST_RESUMING_FRAMES:
            self._last = len(self._frames)
            if (self._last - self._first) * FRAME_SECONDS > MAX_SECONDS:
                raise SpeechTooLongError


def speech_in(recording: Floats) -> Floats:
    endpointer = Endpointer()
    for _ in endpointer.advance(np.pad(recording, (0, FRAME))):
        pass
    return endpointer.speech()
