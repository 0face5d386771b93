"""What `understand` and `evaluate` share: any JSGF grammar, with no site."""

from argparse import ArgumentParser
from datetime import datetime
from pathlib import Path
from typing import Any

from kiosk import resources
from kiosk.management.base import ResultCommand
from kiosk.management.requests import load_grammar, speech_in_file
from nlu.cascade import Cascade, Scope
from nlu.meaning import Meaning
from nlu.semantic.fused import FUSED
from nlu.semantic.nearest import PAPER

METHODS = {method.name: method for method in (FUSED, PAPER)}


class GrammarCommand(ResultCommand):
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--grammar", required=True, type=Path, metavar="FILE")
        parser.add_argument("--classifier", choices=METHODS, default=FUSED.name)


class Interpreter:
    def __init__(self, options: dict[str, Any]) -> None:
        method = METHODS[options["classifier"]]
        self.cascade = Cascade(load_grammar(options["grammar"]), resources.knowledge(), method)

    def typed(self, text: str) -> Meaning:
        return self.cascade.understand(text, _scope())

    def spoken(self, file: str | Path) -> Meaning:
        speech = speech_in_file(file)
        return self.typed(resources.recogniser().hear(speech, self.cascade, _scope()).text)


def _scope() -> Scope:
    return Scope(today=datetime.now().astimezone().date())
