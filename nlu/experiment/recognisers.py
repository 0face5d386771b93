"""Recognisers by name. Each takes the samples of a recording and gives text."""

from collections.abc import Callable
from pathlib import Path

from nlu.arrays import Floats
from nlu.cascade import Cascade, Scope
from nlu.experiment.sentences import VALUES
from nlu.experiment.sphinx import Sphinx, SphinxDictation


def load_recogniser(
    name: str, cascade: Cascade, scope: Scope, models: Path
) -> Callable[[Floats], str]:
    """Any name but PocketSphinx's is a Whisper model, which is used as a kiosk uses it."""
    # Imported here so that cases in text never wait for the speech libraries.
    from nlu.speech.endpoint import speech_in
    from nlu.speech.recogniser import Recogniser
    from nlu.speech.whisper import Whisper, model_folder

    if name == "sphinx":
        return SphinxDictation()
    if name == "sphinx-grammar":
        return Sphinx(cascade.rule_set, cascade.rule_set.intents, VALUES)
    recogniser = Recogniser(Whisper(model_folder(name, models)))
    return lambda samples: recogniser.hear(speech_in(samples), cascade, scope).text
