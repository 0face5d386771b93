"""Other recognisers. Each takes 16 kHz samples and gives text."""

import re
import tempfile
from pathlib import Path

from django.conf import settings
from faster_whisper import WhisperModel
from pocketsphinx import Decoder

from nlu.grammar.tree import Alternatives, Reference, Repeat, Sequence, Slot, Tagged, Token
from nlu.speech.whisper import model_folder
from tests.sounds import as_pcm


class StockWhisper:
    """`WhisperModel.transcribe` with its defaults, on the very model that Foyer uses."""

    def __init__(self):
        folder = model_folder(settings.SPEECH_MODEL, settings.MODELS_DIR)
        self._model = WhisperModel(str(folder), compute_type="int8")

    def __call__(self, samples, hotwords=None):
        segments, _ = self._model.transcribe(samples, hotwords=hotwords)
        return "".join(segment.text for segment in segments).strip()[:500]


class Sphinx:
    """PocketSphinx on the same rules, less the words that its dictionary lacks."""

    def __init__(self, rule_set, rules, names=None):
        self._decoder = Decoder(lm=None, bestpath=False, loglevel="FATAL")
        self._rules, self._names = rule_set.rules, names or {}
        sentences = " | ".join(filter(None, (self._jsgf(rule.body) for rule in rules)))
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "rules.gram")
            file.write_text(f"#JSGF V1.0; grammar rules; public <all> = {sentences};")
            self._decoder.add_jsgf_file("rules", str(file))
        self._decoder.activate_search("rules")

    def __call__(self, samples):
        self._decoder.start_utt()
        self._decoder.process_raw(as_pcm(samples), full_utt=True)
        self._decoder.end_utt()
        hypothesis = self._decoder.hyp()
        return hypothesis.hypstr if hypothesis else ""

    def _jsgf(self, node):
        """None for what cannot be said."""
        match node:
            case Token():
                return self._words(node.spelling)
            case Slot():
                return _either(map(self._words, self._names.get(node.type, ())))
            case Reference():
                return self._jsgf(self._rules[node.name].body)
            case Tagged():
                return self._jsgf(node.item)
            case Repeat():
                return f"({self._jsgf(node.item)})+"
            case Alternatives():
                return _either(map(self._jsgf, node.items))
            case Sequence():
                parts = [self._jsgf(item) for item in node.items]
                return None if None in parts else " ".join(parts)

    def _words(self, text):
        words = re.findall(r"[a-z']+", text.lower())
        return " ".join(words) if words and all(map(self._decoder.lookup_word, words)) else None


def _either(options):
    options = list(dict.fromkeys(options))
    sayable = " | ".join(one for one in options if one and one.strip())
    if any(one is not None and not one.strip() for one in options):
        return f"[{sayable}]" if sayable else ""
    return f"({sayable})" if sayable else None
