"""An answer as programs and the screen receive it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from building.directory import PlaceEntry
from kiosk.dialogue.turn import Action, Outcome, Reply, State, Target, World
from kiosk.wording import times
from kiosk.wording.questions import labels
from kiosk.wording.steps import RouteDescription, describe_route
from nlu.meaning import Meaning, Stage


@dataclass(frozen=True)
class PlaceShown:
    id: int | None
    number: str
    name: str
    floor: str | None
    building: str
    label: str
    """What to call it in this answer, which may be the name of a person or an event."""


@dataclass(frozen=True)
class Opening:
    is_open: bool
    text: str


@dataclass(frozen=True)
class Answer:
    heard: str
    stage: Stage | None
    intent: str | None
    outcome: Outcome
    place: PlaceShown | None
    choices: tuple[PlaceShown, ...]
    reply: str
    route: RouteDescription | None
    listen_again: bool
    step_free: bool
    emergency: bool
    action: Action | None
    opening: Opening | None = None
    """None where the place's hours are unknown."""
    evacuation: bool = False
    qr_code: str | None = None
    """The address of a picture, which holds `phone_link` or else the written steps."""
    phone_link: str | None = None


def describe(meaning: Meaning, reply: Reply, state: State) -> Answer:
    target = reply.target
    choices = zip(reply.choices, labels(reply.choices), strict=True)
    return Answer(
        heard=meaning.heard,
        stage=meaning.stage,
        intent=meaning.intent,
        outcome=reply.outcome,
        place=shown_as(target.place, labels([target])[0]) if target and target.place else None,
        choices=tuple(shown_as(choice.place, label) for choice, label in choices),
        reply=reply.text,
        route=describe_route(reply.route) if reply.route else None,
        listen_again=reply.is_question,
        step_free=state.step_free,
        emergency=reply.emergency,
        action=reply.action,
    )


def opening_of(target: Target, world: World) -> Opening | None:
    place = target.place
    if place and world.navigator.status(place.id).closed:
        return Opening(False, _("Closed"))
    # A room's hours say nothing about a person or an event in it.
    if place is None or place.hours is None or target.person or target.event:
        return None
    is_open, change = place.hours.is_open(world.now), place.hours.next_change(world.now)
    if change is None:
        return Opening(is_open, _("Open") if is_open else _("Closed"))
    text = _("Open until %(time)s") if is_open else _("Closed until %(time)s")
    return Opening(is_open, text % {"time": times.moment(change, world.now)})


def shown_as(place: PlaceEntry | None, label: str) -> PlaceShown:
    if place is None:  # One of the people to choose from has no room.
        return PlaceShown(None, "", label, None, "", label)
    floor = place.floor.label if place.floor else None
    return PlaceShown(place.id, place.number, place.name, floor, place.building, label)
