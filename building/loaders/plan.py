"""Loads a site's plan, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from django.db.models import QuerySet

from building import models, plan
from building.loaders.directory import load_floors
from building.models.plan import OnFloor

Row = TypeVar("Row", bound=OnFloor)


def load_plan(site_id: int) -> plan.Plan:
    spaces = _by_floor(models.Space.objects.all(), site_id)
    doors = _by_floor(models.Door.objects.all(), site_id)
    walls = _by_floor(models.Wall.objects.all(), site_id)
    floors = tuple(
        plan.FloorPlan(
            storey=floor,
            spaces=tuple(map(_space, spaces[floor.id])),
            doors=tuple(map(_door, doors[floor.id])),
            walls=tuple(_ring(wall.points) for wall in walls[floor.id]),
        )
        for floor in load_floors(site_id)
    )
    links = map(_link, models.Link.objects.filter(site_id=site_id).order_by("pk"))
    return plan.Plan(floors, tuple(_connectors(site_id)), tuple(links), tuple(_places(site_id)))


def _by_floor(rows: QuerySet[Row], site_id: int) -> dict[int, list[Row]]:
    grouped = defaultdict(list)
    for row in rows.filter(floor__site_id=site_id).order_by("pk"):
        grouped[row.floor_id].append(row)
    return grouped


def _ring(points: Iterable[Sequence[float]]) -> plan.Ring:
    return tuple((x, y) for x, y in points)


def _space(row: models.Space) -> plan.Space:
    rings = tuple(map(_ring, row.rings))
    kind = plan.SpaceKind(row.kind)
    return plan.Space(row.pk, kind, rings, row.walled, row.restricted, row.accessible)


def _door(row: models.Door) -> plan.Door:
    return plan.Door(row.pk, (row.x, row.y), row.width, row.accessible, row.restricted, row.one_way)


def _link(row: models.Link) -> plan.Link:
    start = plan.Position(row.from_floor_id, (row.from_x, row.from_y))
    end = plan.Position(row.to_floor_id, (row.to_x, row.to_y))
    return plan.Link(row.pk, start, end, row.name, row.metres, row.accessible)


def _connectors(site_id: int) -> Iterator[plan.Connector]:
    landings = defaultdict(list)
    rows = models.Landing.objects.filter(connector__site_id=site_id).order_by("floor__level", "pk")
    for landing in rows:
        position = plan.Position(landing.floor_id, (landing.x, landing.y))
        landings[landing.connector_id].append(position)
    for row in models.Connector.objects.filter(site_id=site_id).order_by("pk"):
        yield plan.Connector(
            id=row.pk,
            via=plan.Via(row.kind),
            landings=tuple(landings[row.pk]),
            name=row.name,
            direction=plan.Direction(row.direction),
            accessible=row.accessible,
            restricted=row.restricted,
        )


def _places(site_id: int) -> Iterator[plan.Place]:
    rows = models.Place.objects.filter(site_id=site_id).order_by("pk")
    for row in rows.values(
        "id", "name", "number", "category", "floor_id", "space_id", "space__floor_id",
        "x", "y", "accessible", "listed",
    ):  # fmt: skip
        # A place that was given another floor has left its old room, wherever it is now.
        in_its_space = row["floor_id"] in (None, row["space__floor_id"])
        yield plan.Place(
            id=row["id"],
            name=row["name"],
            number=row["number"],
            category=row["category"],
            floor_id=row["floor_id"] or row["space__floor_id"],
            space_id=row["space_id"] if in_its_space else None,
            pin=None if row["x"] is None or row["y"] is None else (row["x"], row["y"]),
            accessible=row["accessible"],
            listed=row["listed"],
        )
