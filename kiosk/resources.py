"""The costly things that requests share: the models, and each site's names and rules."""

import logging
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

from building.derived import Derived
from building.loaders.directory import load_directory
from kiosk.dialogue.turn import StaffReply
from kiosk.models import Grammar, RuleReply
from kiosk.names import SiteNames
from kiosk.rules import combined_rules
from nlu.cascade import Cascade
from nlu.grammar.tree import GrammarError
from nlu.models import ModelUnavailableError
from nlu.semantic.classifier import Knowledge
from nlu.semantic.space import SHIPPED_SPACE

if TYPE_CHECKING:
    from nlu.speech.recogniser import Recogniser

logger = logging.getLogger(__name__)
_loading_speech = threading.Lock()


@dataclass(frozen=True)
class SiteRules:
    cascade: Cascade
    replies: Mapping[str, StaffReply]


def own_space_file() -> Path:
    """Where `build_space` puts an LSA space that is to be used in place of the shipped one."""
    return Path(settings.DATA_DIR, "space.npz")


@cache
def knowledge() -> Knowledge:
    own_space = own_space_file()
    return Knowledge(settings.MODELS_DIR, own_space if own_space.is_file() else SHIPPED_SPACE)


def recogniser() -> "Recogniser":
    """Raises ModelUnavailableError, at once after the first attempt."""
    with _loading_speech:
        loaded = _load_recogniser()
    if isinstance(loaded, str):
        raise ModelUnavailableError(loaded)
    return loaded


@cache
def _load_recogniser() -> "Recogniser | str":
    # Imported here so that typed requests never wait for the speech libraries.
    from nlu.speech.recogniser import Recogniser
    from nlu.speech.whisper import Whisper, model_folder

    try:
        return Recogniser(Whisper(model_folder(settings.SPEECH_MODEL, settings.MODELS_DIR)))
    except ModelUnavailableError as error:
        return str(error)


@dataclass(frozen=True, slots=True)
class _Source:
    text: str
    in_use: bool


@lru_cache(maxsize=4)
def _cascade(sources: tuple[_Source, ...]) -> Cascade:
    """Sites with the same grammars, as most are, share one index."""
    return Cascade(combined_rules(sources), knowledge(), has_lexicon=True)


def _workable_cascade(sources: tuple[_Source, ...]) -> Cascade:
    """A staff grammar can be broken by deleting one that it imports. The rest must go on."""
    try:
        return _cascade(sources)
    except GrammarError as error:
        logger.warning("A staff grammar is set aside until it is mended: %s", error)
    kept: tuple[_Source, ...] = ()
    for source in sorted(sources, key=lambda one: one.in_use):
        with suppress(GrammarError):
            combined_rules((*kept, source))
            kept += (source,)
    return _cascade(kept)


def _load_rules(site_id: int) -> SiteRules:
    grammars = Grammar.objects.filter(site_id=site_id).values_list("text", "in_use")
    replies = RuleReply.objects.filter(grammar__site_id=site_id)
    return SiteRules(
        _workable_cascade(tuple(_Source(*row) for row in grammars)),
        {one.rule: StaffReply(one.text, one.place_id) for one in replies},
    )


site_names = Derived(lambda site_id: SiteNames(load_directory(site_id), knowledge()))
site_rules = Derived(_load_rules)
