"""The recordings that the speech benchmarks use: real and synthetic voices in kitchen noise."""

import hashlib
import json
import subprocess
import sys
import tempfile
from functools import cache, partial
from pathlib import Path

import numpy as np
from django.conf import settings

from benchmarks.common import SHARED
from nlu.models import download, ensure_model
from nlu.speech.audio import RATE, read_sound_file

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")
ENERGY_FRAME = 2048
SILENCE_AROUND = 0.4


def with_noise(speech, decibels, chance):
    """The loudest frames of speech and noise differ by `decibels`; the peak is 0.5."""
    noise = _kitchen()
    start = chance.integers(len(noise) - len(speech))
    noise = noise[start : start + len(speech)]
    mixed = speech + noise * np.sqrt(_loudest(speech) / _loudest(noise) / 10 ** (decibels / 10))
    return (0.5 * mixed / np.abs(mixed).max()).astype(np.float32)


def coffee_orders():
    cases = map(json.loads, (SHARED / "speech" / "coffee.jsonl").read_text().splitlines())
    return [(read_sound_file(SHARED / "speech" / case["audio"]), case) for case in cases]


def spoken(texts, voice):
    """Piper speaks differently each time, so its recordings are kept beside the models."""
    digest = hashlib.sha256("\n".join(texts).encode()).hexdigest()[:12]
    kept = settings.MODELS_DIR / "benchmark-speech" / f"{voice}-{digest}"
    files = sorted(ensure_model(kept, partial(_speak, texts, voice)).glob("*.wav"))
    return [np.pad(read_sound_file(file), round(SILENCE_AROUND * RATE)) for file in files]


def _speak(texts, voice, into):
    locale, speaker, quality = voice.split("-")
    files = [f"en/{locale}/{speaker}/{quality}/{voice}.onnx{end}" for end in ("", ".json")]
    fetch = partial(download, "rhasspy/piper-voices", files)
    model = ensure_model(settings.MODELS_DIR / f"benchmark-{voice}", fetch) / f"{voice}.onnx"
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "piper", "-m", model, "-d", scratch]
        subprocess.run(command, input="\n".join(texts), text=True, check=True, capture_output=True)
        for number, file in enumerate(sorted(Path(scratch).glob("*.wav"))):
            (into / f"{number:04}.wav").write_bytes(file.read_bytes())


def _loudest(samples):
    frames = samples[: len(samples) // ENERGY_FRAME * ENERGY_FRAME].reshape(-1, ENERGY_FRAME)
    return (frames**2).sum(axis=1).max()


@cache
def _kitchen():
    from faster_whisper import decode_audio  # Longer than Foyer's own reader allows.

    return decode_audio(str(SHARED / "speech" / "kitchen.flac"))
