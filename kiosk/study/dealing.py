"""Chooses what a participant says next: every task, then a share of the sentences."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count

from kiosk.study.models import Participant, Prompt


@dataclass(frozen=True)
class Turn:
    prompt: Prompt
    number: int
    total: int


def next_turn(participant: Participant) -> Turn | None:
    """Dealt one at a time, so that someone who leaves early holds no sentences back."""
    study = participant.study
    prompts = list(study.prompts.annotate(read_by=Count("recordings")).order_by("pk"))
    said = set(participant.recordings.values_list("prompt", flat=True))
    recited = Counter(one.kind for one in prompts if one.pk in said and not one.is_task)
    tasks = [one for one in prompts if one.pk not in said and one.is_task]
    sentences = [one for one in prompts if one.pk not in said and not one.is_task]
    # A sentence gets all its readers before another of its kind is begun, and kinds take turns.
    sentences.sort(key=lambda one: (one.read_by // study.readers, recited[one.kind], -one.read_by))
    left = tasks + sentences[: max(study.sentences_each - recited.total(), 0)]
    return Turn(left[0], len(said) + 1, len(said) + len(left)) if left else None
