"""Writes the drafts of a file to the database, all or nothing."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from building.importers.draft import Note, Survey
from building.importers.files import read_building
from building.importing.ledger import Ledger, Values
from building.importing.matching import identify
from building.importing.writer import Writer
from building.models import (
    Link,
    Site,
)
from building.plan import SpaceKind
from building.revisions import Subject, batched_changes, raise_revision


@dataclass(frozen=True)
class ImportReport:
    """What the file holds, and how many rows it altered. `kept` counts staff's corrections."""

    site: str
    buildings: tuple[str, ...]
    floors: int
    rooms: int
    doors: int
    places: int
    added: int
    changed: int
    removed: int
    kept: int
    notes: tuple[Note, ...]

    def notes_by_kind(self) -> list[tuple[str, list[str]]]:
        subjects: dict[str, list[str]] = {}
        for note in sorted(self.notes, key=lambda note: note.action):
            subjects.setdefault(f"{note.action.capitalize()}: {note.what}", []).append(note.subject)
        return list(subjects.items())


def import_building(
    site: Site, source: Path | IO[bytes], *, building: str | None = None
) -> ImportReport:
    """Raises `BadFile`. For a dry run, call it in a transaction and roll that back."""
    known = site.longitude is not None and site.latitude is not None
    origin = (site.longitude or 0.0, site.latitude or 0.0) if known else None
    survey = read_building(source, building=building, origin=origin)
    tally: Counter[str] = Counter()
    with batched_changes():
        site.longitude, site.latitude = survey.origin
        site.save(update_fields=("longitude", "latitude"))
        _store(site, survey, tally)
        raise_revision(site.pk, Subject.NAMES, Subject.PLAN)
    floors = [floor for draft in survey.drafts for floor in draft.floors.values()]
    return ImportReport(
        site=site.name,
        buildings=tuple(draft.name for draft in survey.drafts if draft.name),
        floors=len(floors),
        rooms=sum(space.kind == SpaceKind.ROOM for floor in floors for space in floor.spaces),
        doors=sum(len(floor.doors) for floor in floors),
        places=sum(len(floor.places) for floor in floors),
        added=tally["added"],
        changed=tally["changed"],
        removed=tally["removed"],
        kept=tally["kept"],
        notes=(*survey.notes, *(note for draft in survey.drafts for note in draft.notes)),
    )


def _store(site: Site, survey: Survey, tally: Counter[str]) -> None:
    writers, sources = [], set[str]()
    for draft in survey.drafts:
        sources.add(source := identify(site, draft, sources))
        writer = Writer(site, draft, Ledger(site, source, tally), alone=len(survey.drafts) == 1)
        writer.write()
        writers.append(writer)
    # With one building picked from a file, its links to the others are out of sight.
    for index, writer in enumerate(writers if len(writers) > 1 else []):
        writer.ledger.merge(Link, dict(_links(site, survey, index, writers)))


def _links(
    site: Site, survey: Survey, index: int, writers: list[Writer]
) -> Iterator[tuple[str, Values]]:
    for link in survey.links:
        start, end = (writers[draft].floors.get(link.level) for draft in link.drafts)
        if link.drafts[0] == index and start and end:
            x, y = link.point
            ends = {"from_floor_id": start.pk, "to_floor_id": end.pk}
            points = {"from_x": x, "from_y": y, "to_x": x, "to_y": y}
            yield link.key, {"site_id": site.pk, "accessible": link.accessible, **ends, **points}
