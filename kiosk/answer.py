"""An answer as programs and the screen receive it."""

from dataclasses import dataclass

from building.directory import PlaceEntry
from kiosk.dialogue.turn import Action, Outcome, Reply, State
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


def describe(meaning: Meaning, reply: Reply, state: State) -> Answer:
    target = reply.target
    choices = zip(reply.choices, labels(reply.choices), strict=True)
    return Answer(
        heard=meaning.heard,
        stage=meaning.stage,
        intent=meaning.intent,
        outcome=reply.outcome,
        place=_shown(target.place, labels([target])[0]) if target and target.place else None,
        choices=tuple(_shown(choice.place, label) for choice, label in choices),
        reply=reply.text,
        route=describe_route(reply.route) if reply.route else None,
        listen_again=reply.is_question,
        step_free=state.step_free,
        emergency=reply.emergency,
        action=reply.action,
    )


def _shown(place: PlaceEntry | None, label: str) -> PlaceShown:
    if place is None:  # One of the people to choose from has no room.
        return PlaceShown(None, "", label, None, "", label)
    floor = place.floor.label if place.floor else None
    return PlaceShown(place.id, place.number, place.name, floor, place.building, label)
