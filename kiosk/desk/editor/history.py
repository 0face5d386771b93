"""A grammar's earlier texts, and how each differs from today's."""

import difflib
import json
from dataclasses import dataclass
from itertools import islice

from django.db.models import QuerySet
from reversion.models import Version

from kiosk.models import Grammar

_KINDS = {"+": "added", "-": "removed", "@": "place", " ": "same"}


@dataclass(frozen=True, slots=True)
class DiffLine:
    kind: str
    text: str


def versions(grammar: Grammar) -> QuerySet[Version]:
    """The latest first."""
    found: QuerySet[Version] = Version.objects.get_for_object(grammar)
    return found.select_related("revision__user")


def text_of(version: Version) -> str:
    text: str = json.loads(version.serialized_data)[0]["fields"]["text"]
    return text


def compare(earlier: str, later: str) -> list[DiffLine]:
    lines = difflib.unified_diff(earlier.splitlines(), later.splitlines(), lineterm="")
    return [DiffLine(_KINDS[line[0]], line) for line in islice(lines, 2, None)]  # No file names.
