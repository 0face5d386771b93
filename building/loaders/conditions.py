"""Loads the closures and moves that hold at a moment."""

from datetime import datetime
from zoneinfo import ZoneInfo

from building import models
from building.routing.conditions import Closure, Conditions, Move, Thing

PERIOD = ("starts", "ends", "site__time_zone")


def load_conditions(site_id: int, now: datetime) -> Conditions:
    """Their ends are given in the site's time zone."""
    closed = models.Closure.not_over(site_id, now).values_list(*PERIOD, "reason", *Thing)
    closures = [
        Closure((thing, pk), starts, _local(ends, zone), reason)
        for starts, ends, zone, reason, *ids in closed
        for thing, pk in zip(Thing, ids, strict=True)
        if pk
    ]
    moved = models.Move.not_over(site_id, now).values_list(*PERIOD, "place", "to_place")
    moves = [Move(old, new, starts, _local(ends, zone)) for starts, ends, zone, old, new in moved]
    return Conditions.at(now, closures, moves)


def _local(moment: datetime | None, zone: str) -> datetime | None:
    return moment and moment.astimezone(ZoneInfo(zone))
