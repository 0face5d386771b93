"""Puts a route's manoeuvres into words."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from building.drawing import rounded
from building.plan import Place, Point, Storey, Via
from building.routing.route import (
    Arrive,
    Landmark,
    Leg,
    Manoeuvre,
    Ride,
    Route,
    Setting,
    Side,
    Turn,
    Walk,
)


@dataclass(frozen=True)
class LegDescription:
    """A leg with a `to_floor` has two points: one on each floor."""

    floor: str
    via: str
    points: tuple[Point, ...]
    floor_id: int
    to_floor: str | None
    to_floor_id: int | None


@dataclass(frozen=True)
class Mark:
    """Where on the map a step takes place."""

    floor_id: int
    point: Point


@dataclass(frozen=True)
class RouteDescription:
    metres: float
    seconds: int
    steps: tuple[str, ...]
    legs: tuple[LegDescription, ...]
    marks: tuple[Mark, ...]


def describe_route(route: Route) -> RouteDescription:
    steps = [_step(manoeuvre) for manoeuvre in route.manoeuvres]
    start, end = route.manoeuvres[0].floor, route.manoeuvres[-1].floor
    if start != end:
        heading = _("Head for %(floor)s.") % {"floor": _floor(end, seen_from=start)}
        steps[0] = f"{heading} {steps[0]}"
    elif len(steps) > 1 and len(route.legs) == 1:
        steps[0] = f"{_('Stay on this floor.')} {steps[0]}"
    return RouteDescription(
        metres=round(route.metres, 1),
        seconds=round(route.seconds),
        steps=tuple(steps),
        legs=tuple(map(_leg, route.legs)),
        marks=tuple(Mark(step.floor.id, rounded(step.point)) for step in route.manoeuvres),
    )


def _leg(leg: Leg) -> LegDescription:
    return LegDescription(
        floor=leg.floor.label,
        via=leg.via.value,
        points=tuple(map(rounded, leg.points)),
        floor_id=leg.floor.id,
        to_floor=leg.to_floor.label if leg.to_floor else None,
        to_floor_id=leg.to_floor.id if leg.to_floor else None,
    )


def _step(manoeuvre: Manoeuvre) -> str:
    match manoeuvre:
        case Walk():
            sentence = _walk(manoeuvre)
        case Ride(via=Via.WALK):
            sentence = _link(manoeuvre)
        case Ride():
            sentence = _ride(manoeuvre)
        case Arrive():
            sentence = _arrive(manoeuvre)
    return sentence[0].upper() + sentence[1:]


def _walk(walk: Walk) -> str:
    parts = {"walk": _going(walk), "turn": _turn(walk.turn) if walk.turn else ""}
    if walk.setting == Setting.LEAVING_ROOM:
        if walk.turn in (None, Turn.STRAIGHT):
            return _("leave the room and %(walk)s.") % parts
        return _("leave the room, %(turn)s and %(walk)s.") % parts
    if walk.turn in (None, Turn.STRAIGHT):
        return _("%(walk)s.") % parts
    if walk.setting == Setting.LEAVING_RIDE:
        return _("as you come out, %(turn)s and %(walk)s.") % parts
    if walk.at:
        return _("%(turn)s at %(landmark)s and %(walk)s.") % {**parts, "landmark": _name(walk.at)}
    return _("%(turn)s and %(walk)s.") % parts


def _going(walk: Walk) -> str:
    parts = {"distance": _distance(walk.metres)}
    if walk.through:
        return _("walk %(distance)s, through %(room)s") % {**parts, "room": _name(walk.through)}
    if walk.towards:
        return _("walk %(distance)s towards %(place)s") % {**parts, "place": _name(walk.towards)}
    if walk.turn == Turn.STRAIGHT:
        return _("walk straight ahead for %(distance)s") % parts
    if walk.turn is None:
        return _("follow the map for %(distance)s") % parts
    return _("walk %(distance)s") % parts


def _turn(turn: Turn) -> str:
    return {
        Turn.STRAIGHT: _("go straight on"),
        Turn.BEAR_LEFT: _("bear left"),
        Turn.BEAR_RIGHT: _("bear right"),
        Turn.LEFT: _("turn left"),
        Turn.RIGHT: _("turn right"),
        Turn.AROUND: _("turn around"),
    }[turn]


def _ride(ride: Ride) -> str:
    means = _name(ride.via)
    if ride.name.strip().casefold() not in ("", ride.via.value):
        means = _named_means(ride)
    if ride.side:
        means = _("%(means)s %(side)s") % {"means": means, "side": _side(ride.side)}
    parts = {"means": means, "floor": _floor(ride.to_floor, seen_from=ride.floor)}
    if ride.to_floor.level > ride.floor.level:
        return _("take %(means)s up to %(floor)s.") % parts
    if ride.to_floor.level < ride.floor.level:
        return _("take %(means)s down to %(floor)s.") % parts
    return _("take %(means)s.") % parts


def _named_means(ride: Ride) -> str:
    """ "the West stairs", "Lift B", or "the lift (B)" where the name does not say what it is."""
    words = ride.name.casefold().split()
    if words[-1] == ride.via.value:
        return _("the %(name)s") % {"name": ride.name}
    if ride.via.value in words:
        return ride.name
    return _("%(means)s (%(name)s)") % {"means": _name(ride.via), "name": ride.name}


def _link(ride: Ride) -> str:
    parts = {
        "link": ride.name or _("the link"),
        "distance": _distance(ride.metres),
        "floor": _floor(ride.to_floor, seen_from=ride.floor),
    }
    if ride.to_floor == ride.floor:
        return _("follow %(link)s for %(distance)s.") % parts
    return _("follow %(link)s for %(distance)s. You arrive on %(floor)s.") % parts


def _arrive(arrive: Arrive) -> str:
    place = _place(arrive.place)
    if arrive.place.has_own_name and arrive.place.number:
        place = _("%(name)s, room %(number)s,") % {"name": place, "number": arrive.place.number}
    if arrive.side is None:
        return _("%(place)s is right here.") % {"place": place}
    return _("%(place)s is %(side)s.") % {"place": place, "side": _side(arrive.side)}


def _side(side: Side) -> str:
    return {
        Side.AHEAD: _("in front of you"),
        Side.LEFT: _("on your left"),
        Side.RIGHT: _("on your right"),
        Side.BEHIND: _("behind you"),
    }[side]


def _name(landmark: Landmark) -> str:
    if isinstance(landmark, Place):
        return _place(landmark)
    return {
        Via.STAIRS: _("the stairs"),
        Via.LIFT: _("the lift"),
        Via.ESCALATOR: _("the escalator"),
        Via.RAMP: _("the ramp"),
    }[landmark]


def _place(place: Place) -> str:
    if place.has_own_name or not place.number:
        return place.name or _("the room")
    return _("room %(number)s") % {"number": place.number}


def _floor(floor: Storey, seen_from: Storey) -> str:
    name = _("floor %(label)s") % {"label": floor.label}
    if floor.building and floor.building != seen_from.building:
        return _("%(floor)s of %(building)s") % {"floor": name, "building": floor.building}
    return name


def _distance(metres: float) -> str:
    if metres < 4:
        return _("a few steps")
    step = 5 if metres < 50 else 10
    count = round(metres / step) * step
    return ngettext("about %(count)d metre", "about %(count)d metres", count) % {"count": count}
