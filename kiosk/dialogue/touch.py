"""Requests made by touching the screen, which need no understanding."""

from dataclasses import dataclass

from kiosk.dialogue.answers import answer, settle
from kiosk.dialogue.memory import remembering
from kiosk.dialogue.selection import Selection
from kiosk.dialogue.turn import Enquiry, State, Target, Turn, World
from kiosk.dialogue.wayfinding import set_step_free


@dataclass(frozen=True, slots=True)
class ChoiceTapped:
    index: int


@dataclass(frozen=True, slots=True)
class PlaceTapped:
    place_id: int


@dataclass(frozen=True, slots=True)
class StepFreeSwitched:
    on: bool


Touch = ChoiceTapped | PlaceTapped | StepFreeSwitched


def respond(touch: Touch, state: State, world: World) -> Turn:
    match touch:
        case StepFreeSwitched(on):
            return remembering(set_step_free(state, world, on=on))
        case ChoiceTapped(index) if 0 <= index < len(state.choices):
            return remembering(answer(state.choices[index], state.enquiry, state, world))
        case PlaceTapped(place_id) if place_id in world.names.places:
            return remembering(
                answer(Target(world.names.places[place_id]), Enquiry(), state, world)
            )
    return remembering(settle(Selection(), Enquiry(), state, world))
