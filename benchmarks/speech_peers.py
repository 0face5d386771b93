"""Whisper as it comes. It takes 16 kHz samples and gives text."""

from django.conf import settings
from faster_whisper import WhisperModel

from nlu.speech.whisper import model_folder


class StockWhisper:
    """`WhisperModel.transcribe` with its defaults, on the very model that Foyer uses."""

    def __init__(self):
        folder = model_folder(settings.SPEECH_MODEL, settings.MODELS_DIR)
        self._model = WhisperModel(str(folder), compute_type="int8")

    def __call__(self, samples, hotwords=None):
        segments, _ = self._model.transcribe(samples, hotwords=hotwords)
        return "".join(segment.text for segment in segments).strip()[:500]
