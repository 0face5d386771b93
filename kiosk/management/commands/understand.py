from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from kiosk.management.grammar_command import GrammarCommand, Interpreter
from kiosk.management.requests import add_request_arguments, answer_each
from nlu.meaning import Meaning


class Command(GrammarCommand):
    help = "Print the meaning of requests under any JSGF grammar."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add_request_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        interpreter = Interpreter(options)
        understand = interpreter.spoken if options["audio"] else interpreter.typed
        answer_each(self, options, lambda request: _result(understand(request)))


def _result(meaning: Meaning) -> tuple[Any, str]:
    fields = {
        "heard": meaning.heard,
        "stage": meaning.stage,
        "intent": meaning.intent,
        "slots": meaning.slots,
        "values": meaning.values,
        "candidates": [asdict(candidate) for candidate in meaning.candidates],
    }
    slots = "".join(f", {tag}: {words}" for tag, words in meaning.slots.items())
    text = f"{meaning.intent} ({meaning.stage}){slots}" if meaning.intent else "No rule is close."
    return fields, text
