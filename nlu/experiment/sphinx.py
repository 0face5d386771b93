"""PocketSphinx, the recogniser that the paper meant to compare."""

import re
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from nlu.arrays import Floats
from nlu.experiment.extra import ExperimentError, require
from nlu.grammar import tree
from nlu.mention import SlotType


class SphinxDictation:
    """With its own general language model. Takes 16 kHz samples and gives text."""

    def __init__(self, **settings: Any) -> None:
        self._decoder = require("pocketsphinx").Decoder(loglevel="FATAL", **settings)

    def __call__(self, samples: Floats) -> str:
        if not len(samples):
            return ""
        pcm = (samples.clip(-1, 1) * np.iinfo(np.int16).max).astype(np.int16)
        self._decoder.start_utt()
        self._decoder.process_raw(pcm.tobytes(), full_utt=True)
        self._decoder.end_utt()
        hypothesis = self._decoder.hyp()
        return str(hypothesis.hypstr) if hypothesis else ""


class Sphinx(SphinxDictation):
    """Held to some rules, less their recursion and the words that its dictionary lacks."""

    def __init__(
        self,
        rule_set: tree.RuleSet,
        rules: Iterable[tree.Rule],
        names: Mapping[SlotType, Iterable[str]] | None = None,
    ) -> None:
        super().__init__(lm=None, bestpath=False)
        self._rules, self._names = rule_set.rules, names or {}
        sentences = _either(self._jsgf(rule.body, {rule.full_name}) for rule in rules)
        if not sentences:
            raise ExperimentError("PocketSphinx knows the words of no sentence of this grammar.")
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "rules.gram")
            file.write_text(f"#JSGF V1.0; grammar rules; public <all> = {sentences};")
            self._decoder.add_jsgf_file("rules", str(file))
        self._decoder.activate_search("rules")

    def _jsgf(self, node: tree.Node, within: set[str]) -> str | None:
        """None for what cannot be said."""
        parts = [self._jsgf(child, within) for child in tree.children(node)]
        match node:
            case tree.Token():
                return self._words(node.spelling)
            case tree.Slot():
                return _either(map(self._words, self._names.get(node.type, ())))
            case tree.Reference(name=name) if name not in within:
                return self._jsgf(self._rules[name].body, within | {name})
            case tree.Repeat():
                return parts[0] and f"({parts[0]})+"
            case tree.Alternatives():
                return _either(parts)
            case tree.Sequence() | tree.Tagged() if None not in parts:
                return " ".join(filter(None, parts))
        return None

    def _words(self, text: str) -> str | None:
        words = re.findall(r"[a-z']+", text.lower())
        return " ".join(words) if words and all(map(self._decoder.lookup_word, words)) else None


def _either(options: Iterable[str | None]) -> str | None:
    distinct = dict.fromkeys(options)
    sayable = " | ".join(filter(None, distinct))
    if "" in distinct:
        return f"[{sayable}]" if sayable else ""
    return f"({sayable})" if sayable else None
