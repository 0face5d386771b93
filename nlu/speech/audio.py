"""Sound as the recogniser wants it: mono, 16 kHz, from -1 to 1."""

from pathlib import Path

import av
import numpy as np
import soxr
from numpy.typing import NDArray

from nlu.arrays import Floats

RATE = 16_000
LOWEST_RATE, HIGHEST_RATE = 8_000, 192_000
MAX_SECONDS = 20
MAX_FILE_SECONDS = 60
"""A file may have silence around its 20 seconds of speech."""
_FULL_SCALE = 32_768


class AudioError(ValueError):
    pass


class SpeechTooLongError(AudioError):
    def __init__(self) -> None:
        super().__init__(f"A spoken request may last at most {MAX_SECONDS} seconds.")


class PcmStream:
    """Resamples 16-bit PCM that arrives in pieces."""

    def __init__(self, rate: int) -> None:
        self._resampler = soxr.ResampleStream(rate, RATE, 1, dtype="float32", quality="MQ")

    def samples(self, pcm: bytes) -> Floats:
        resampled: Floats = self._resampler.resample_chunk(_from_pcm(np.frombuffer(pcm, "<i2")))
        return resampled


def read_sound_file(file: Path) -> Floats:
    """Decodes no more than the limit, however long the file is."""
    resampler = av.AudioResampler("s16", "mono", RATE)
    pieces, length = [np.zeros(0, np.int16)], 0.0
    try:
        # As a stream, so that a name such as "http://…" or a playlist never opens anything else.
        with file.open("rb") as stream, av.open(stream, "r", options=_LOCAL_ONLY) as container:
            for frame in container.decode(audio=0):
                pieces += [part.to_ndarray()[0] for part in resampler.resample(frame)]
                length += frame.samples / frame.sample_rate
                if length > MAX_FILE_SECONDS:
                    raise SpeechTooLongError
    except (av.FFmpegError, IndexError):
        raise AudioError(f"{file} is not a sound file that can be read.") from None
    except OSError as error:
        raise AudioError(f"{file} cannot be read: {error.strerror}.") from None
    pieces += [part.to_ndarray()[0] for part in resampler.resample(None)]
    return _from_pcm(np.concatenate(pieces))


_LOCAL_ONLY = {"protocol_whitelist": "none"}


def _from_pcm(pcm: NDArray[np.int16]) -> Floats:
    return (pcm / _FULL_SCALE).astype(np.float32)
