from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from tqdm import tqdm

from kiosk.management.grammar_command import GrammarCommand, Interpreter
from nlu.cascade import RequestTooLongError
from nlu.evaluation import CasesError, Report, read_cases, run, summarise
from nlu.meaning import Meaning
from nlu.speech.audio import AudioError


class Command(GrammarCommand):
    help = "Measure accuracy and time on labelled cases, and sweep the threshold."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("cases", metavar="CASES.jsonl", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        interpreter = Interpreter(options)

        def understand(request: str | Path) -> Meaning:
            is_sound = isinstance(request, Path)
            return interpreter.spoken(request) if is_sound else interpreter.typed(str(request))

        try:
            cases = read_cases(Path(options["cases"]))
            _ = interpreter.cascade.index, understand(cases[0].request)  # Loading is not timed.
            trials = [run(case, understand) for case in tqdm(cases, disable=None, leave=False)]
        except (CasesError, AudioError, RequestTooLongError) as error:
            raise CommandError(error) from None
        report = summarise(trials, interpreter.cascade.index.threshold)
        result = {"classifier": options["classifier"], **asdict(report)}
        self.report(result, "\n".join(_describe(report)), as_json=options["json"])


def _describe(report: Report) -> list[str]:
    shares = {"Accuracy": report.accuracy, "Right at 5%": report.right_at_5_percent}
    return [
        f"Cases: {report.cases}, of which {report.out_of_scope} are out of scope",
        *(f"{name}: {share:.1%}" for name, share in shares.items() if share is not None),
        f"As set: {report.as_set.right:.1%} right, {report.as_set.wrong:.1%} wrong",
        f"Time: median {report.median_ms} ms, 95th percentile {report.p95_ms} ms",
        "",
        "Threshold   Right   Wrong",
        *(f"{one.threshold:9.2f}{one.right:8.1%}{one.wrong:8.1%}" for one in report.sweep[::5]),
    ]
