"""Scores understanding against labelled cases."""

import json
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nlu.files import decode
from nlu.meaning import Meaning

LET_THROUGH = 0.05
SWEEP = tuple(step / 100 for step in range(101))


class CasesError(Exception):
    pass


@dataclass(frozen=True)
class Case:
    request: str | Path
    """Text, or a sound file."""
    intent: str | None
    """None for what is out of scope."""
    slots: Mapping[str, str] = field(default_factory=dict)
    by_action: bool = False
    """Whether `intent` is only the first word of a rule's name, as "set" is of <set_reminder>."""
    kind: str = ""
    """A category, then any finer kind after a slash: "gibberish/pure"."""
    gibberish: float | None = None
    """The share of its words that are garbage."""
    speaker: str = ""

    def is_met_by(self, intent: str) -> bool:
        return self.intent == (intent.partition("_")[0] if self.by_action else intent)

    def as_line(self) -> str:
        """As `read_cases` reads it."""
        form = "audio" if isinstance(self.request, Path) else "text"
        labels = {"slots": self.slots, "kind": self.kind, "speaker": self.speaker}
        fields = {
            form: str(self.request),
            "action" if self.by_action else "intent": self.intent,
            **{name: label for name, label in labels.items() if label},
            **({} if self.gibberish is None else {"gibberish": self.gibberish}),
        }
        return json.dumps(fields, ensure_ascii=False) + "\n"


@dataclass(frozen=True)
class Trial:
    case: Case
    meaning: Meaning
    seconds: float

    @property
    def best_score(self) -> float:
        return self.meaning.candidates[0].score if self.meaning.candidates else -np.inf

    @property
    def best_is_right(self) -> bool:
        """The best candidate, whether or not it passed the threshold, and every labelled slot."""
        candidates = self.meaning.candidates
        slots_fit = self.case.slots.items() <= self.meaning.slots.items()
        return bool(candidates) and self.case.is_met_by(candidates[0].intent) and slots_fit


@dataclass(frozen=True)
class Shares:
    """Of all cases. Declining what is out of scope is right; a miss is neither right nor wrong."""

    threshold: float
    right: float
    wrong: float


@dataclass(frozen=True)
class Report:
    cases: int
    out_of_scope: int
    accuracy: float | None
    right_at_5_percent: float | None
    as_set: Shares
    sweep: tuple[Shares, ...]
    median_ms: float
    p95_ms: float


def read_lines(file: Path) -> list[str]:
    try:
        return decode(file.read_bytes()).splitlines()
    except OSError as error:
        raise CasesError(f"{file} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise CasesError(f"{file} is not a text file.") from None


def read_cases(file: Path) -> list[Case]:
    lines = enumerate(read_lines(file), 1)
    cases = [_case(line, file, number) for number, line in lines if line.strip()]
    if not cases:
        raise CasesError(f"{file} has no cases.")
    return cases


def _case(line: str, file: Path, number: int) -> Case:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        raise CasesError(f"{file}, line {number}: this is not JSON.") from None
    request, intent = _request(fields, file.parent), _intent(fields)
    if request is None or intent is None or not isinstance(fields.get("slots") or {}, dict):
        raise CasesError(
            f"{file}, line {number}: a case needs “text” or “audio”, and “intent” or “action”."
        )
    gibberish = fields.get("gibberish")
    if gibberish is not None and not (isinstance(gibberish, int | float) and 0 <= gibberish <= 1):
        raise CasesError(f"{file}, line {number}: “gibberish” must be a share from 0 to 1.")
    return Case(
        request,
        fields[intent],
        fields.get("slots") or {},
        by_action=intent == "action",
        kind=str(fields.get("kind") or ""),
        gibberish=gibberish,
        speaker="" if fields.get("speaker") is None else str(fields["speaker"]),
    )


def _request(fields: object, folder: Path) -> str | Path | None:
    match fields:
        case {"audio": str(audio)}:
            return folder / audio
        case {"text": str(text)}:
            return text
    return None


def _intent(fields: object) -> str | None:
    """The name of the field that holds it."""
    match fields:
        case {"intent": str() | None}:
            return "intent"
        case {"action": str() | None}:
            return "action"
    return None


def run(case: Case, understand: Callable[[str | Path], Meaning]) -> Trial:
    started = time.perf_counter()
    meaning = understand(case.request)
    return Trial(case, meaning, time.perf_counter() - started)


def summarise(trials: Sequence[Trial], threshold: float) -> Report:
    in_scope = np.array([trial.case.intent is not None for trial in trials])
    right = np.array([trial.best_is_right for trial in trials])
    scores = np.array([trial.best_score for trial in trials])

    def shares(at: float, fired: NDArray[np.bool_]) -> Shares:
        return Shares(at, _mean(np.where(in_scope, fired & right, ~fired)), _mean(fired & ~right))

    at_5_percent = None
    if in_scope.any() and not in_scope.all():
        bar = np.sort(scores[~in_scope])[::-1][int(LET_THROUGH * (~in_scope).sum())]
        at_5_percent = _mean((right & (scores > bar))[in_scope])
    median, p95 = np.percentile([1000 * trial.seconds for trial in trials], [50, 95]).round(1)
    return Report(
        cases=len(trials),
        out_of_scope=int((~in_scope).sum()),
        accuracy=_mean(right[in_scope]) if in_scope.any() else None,
        right_at_5_percent=at_5_percent,
        as_set=shares(threshold, np.array([trial.meaning.intent is not None for trial in trials])),
        sweep=tuple(shares(at, scores >= at) for at in SWEEP),
        median_ms=float(median),
        p95_ms=float(p95),
    )


def _mean(flags: NDArray[np.bool_]) -> float:
    return round(float(flags.mean()), 4)
