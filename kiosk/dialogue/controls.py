"""Requests about the conversation itself: again, louder, start over, and small talk."""

from collections.abc import Callable
from dataclasses import replace

from kiosk.dialogue.answers import answer
from kiosk.dialogue.turn import Action, Handler, Outcome, Reply, State, Turn, World
from kiosk.wording import general
from nlu.meaning import Meaning


def repeat(_meaning: Meaning, state: State, world: World) -> Turn:
    last = state.last_reply
    if state.target and (last is None or (last.route and not last.emergency)):
        # Worked out afresh, since a lift may have been closed meanwhile.
        return state, answer(state.target, state.enquiry, state, world)[1]
    return state, last or Reply(Outcome.ANSWER, general.help_text())


def volume(action: Action) -> Handler:
    def change(meaning: Meaning, state: State, world: World) -> Turn:
        return state, replace(repeat(meaning, state, world)[1], action=action)

    return change


def start_over(_meaning: Meaning, _state: State, _world: World) -> Turn:
    return State(), Reply(Outcome.ANSWER, general.ask_again(), action=Action.RESET)


def saying(text: Callable[[], str]) -> Handler:
    return lambda _meaning, state, _world: (state, Reply(Outcome.ANSWER, text()))
