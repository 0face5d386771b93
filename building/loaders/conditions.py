"""Loads the closures and moves that hold at a moment."""

from datetime import datetime
from zoneinfo import ZoneInfo

from building import models
from building.routing.conditions import Closure, Conditions, Move, Thing


def load_conditions(site_id: int, now: datetime) -> Conditions:
    """Their ends are given in the site's time zone."""
    closures = [
        Closure((thing, pk), row.starts, _local(row.ends, row.site.zone), row.reason)
        for row in models.Closure.not_over(site_id, now).select_related("site")
        for thing in Thing
        if (pk := getattr(row, f"{thing}_id"))
    ]
    moves = [
        Move(row.place_id, row.to_place_id, row.starts, _local(row.ends, row.site.zone))
        for row in models.Move.not_over(site_id, now).select_related("site")
    ]
    return Conditions.at(now, closures, moves)


def _local(moment: datetime | None, zone: ZoneInfo) -> datetime | None:
    return moment and moment.astimezone(zone)
