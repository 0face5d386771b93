"""Speech from the kiosk's own voice, and sounds that are not speech."""

import io
import wave
from functools import cache

import numpy as np
from django.conf import settings
from faster_whisper import decode_audio

from kiosk.voice.piper import Piper, fetch_voice, voice_file
from nlu.speech.audio import RATE


@cache
def _steady_voice():
    """Piper usually varies at random, which would make a test of hearing a matter of luck."""
    fetch_voice(settings.MODELS_DIR)
    return Piper(voice_file(settings.MODELS_DIR), "--noise-scale", "0", "--noise-w-scale", "0")


@cache
def said_as_wav(text):
    return _steady_voice().speak(text)


def said(text):
    return decode_audio(io.BytesIO(said_as_wav(text)))


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def as_pcm(samples):
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()


def fan(seconds=4):
    noise = np.random.default_rng(0).normal(0, 0.3, seconds * RATE)
    hum = 0.1 * np.sin(2 * np.pi * 100 * np.arange(seconds * RATE) / RATE)
    return (np.convolve(noise, np.ones(16) / 16, "same") + hum).astype(np.float32)


def clatter(seconds=4):
    chance, sound, ticks = np.random.default_rng(0), silence(seconds), np.arange(3000)
    for start in chance.integers(0, len(sound) - len(ticks), 6 * seconds):
        ring = np.sin(2 * np.pi * chance.uniform(900, 5000) * ticks / RATE) * np.exp(-ticks / 400)
        sound[start : start + len(ticks)] += 0.4 * ring
    return sound


def music(seconds=4):
    times = np.arange(RATE // 2) / RATE
    roots = 220 * 2 ** (np.random.default_rng(0).choice([0, 2, 4, 5, 7, 9], 2 * seconds) / 12)
    chords = (
        sum(
            np.sin(2 * np.pi * root * step * overtone * times) / overtone
            for step in (1, 1.25, 1.5)
            for overtone in (1, 2, 3)
        )
        for root in roots
    )
    return np.concatenate([0.1 * chord * np.exp(-3 * times) for chord in chords]).astype(np.float32)


def write_wav(file, samples, rate=RATE):
    with wave.open(str(file), "wb") as wav:
        wav.setparams((1, 2, rate, 0, "NONE", ""))
        wav.writeframes(as_pcm(samples))
    return file
