"""Chooses what to do with a meaning."""

from collections.abc import Callable, Collection
from dataclasses import replace

from kiosk.dialogue import choosing, listings, wayfinding
from kiosk.dialogue.answers import answer, nearest_first, settle
from kiosk.dialogue.certainty import (
    OVERHEARD_PREFIX,
    SURE_IT_WAS_OVERHEARD,
    is_a_request,
    lead,
    overheard,
)
from kiosk.dialogue.memory import remembering
from kiosk.dialogue.needs import DESCRIBED_OUTRIGHT, DESCRIBED_SURELY, NEED_PREFIX, by_description
from kiosk.dialogue.selection import Selection, by_name, of_kind_or_instead
from kiosk.dialogue.turn import Action, Enquiry, Outcome, Reply, State, Target, Turn, World
from kiosk.wording import general
from nlu.english import word_set
from nlu.meaning import Meaning, Stage
from nlu.mention import Role
from nlu.text import keys_of

SURE_OF_AN_EMERGENCY = 0.35
_SMALL_TALK = word_set("help greeting thanks human start_over neither yes repeat")
_DANGERS = word_set("fire smoke gas bomb gun knife weapon shooter shooting burning flames")

Handler = Callable[[Meaning, State, World], Turn | None]


def grammars_in_context(state: State, grammars: Collection[str]) -> frozenset[str]:
    conditional = {"choice": bool(state.choices), "followup": state.target is not None}
    return frozenset(name for name in grammars if conditional.get(name, True))


def respond(meaning: Meaning, state: State, world: World) -> Turn:
    if "emergency" in meaning.contains:
        return remembering(_emergency_message(meaning, state, world))
    if "step_free" in meaning.contains:
        return remembering(wayfinding.step_free(meaning, state, world))
    for attempt in (_among_choices, _by_rule, _without_a_rule):
        if turn := attempt(meaning, state, world):
            return remembering(turn)
    return state, Reply(Outcome.NOT_UNDERSTOOD, general.not_understood())


def _among_choices(meaning: Meaning, state: State, world: World) -> Turn | None:
    is_something_else = meaning.stage is Stage.GRAMMAR and meaning.intent in _HANDLERS
    return (
        choosing.by_their_words(meaning, state, world)
        if state.choices and not is_something_else
        else None
    )


def _by_rule(meaning: Meaning, state: State, world: World) -> Turn | None:
    intent = meaning.intent
    if intent is None or intent.startswith(OVERHEARD_PREFIX):
        return None
    if intent in world.staff_replies:
        return _staff_reply(intent, state, world)
    if intent.startswith(NEED_PREFIX):
        return wayfinding.need(meaning, state, world)
    if intent in _SMALL_TALK and meaning.stage is Stage.SEMANTIC and by_name(meaning, world):
        return wayfinding.about_a_place(meaning, state, world)  # "I'm lost, I want the library"
    return _HANDLERS.get(intent, wayfinding.about_a_place)(meaning, state, world)


def _without_a_rule(meaning: Meaning, state: State, world: World) -> Turn | None:
    """A name or a description may still say what is wanted, unless this was plainly other talk."""
    if overheard(meaning) >= SURE_IT_WAS_OVERHEARD and lead(meaning) < 0:
        return None
    is_request = is_a_request(meaning)
    named = by_name(meaning, world)
    if named and named.is_sure and (is_request or named.missing is None):
        return settle(replace(named, is_sure=is_request), Enquiry(), state, world)
    if any(one.role is not Role.WANTED for one in meaning.mentions):
        return None
    # What is asked for like a name must fit closely, or "music room" would be the Music Library.
    surely = DESCRIBED_OUTRIGHT if meaning.unknown_name else DESCRIBED_SURELY
    if described := by_description(meaning.heard, world, surely):
        if meaning.unknown_name and not described.is_sure:
            return settle(replace(described, missing=""), Enquiry(), state, world)
        is_sure = described.is_sure and is_request and named is None
        return settle(replace(described, is_sure=is_sure), Enquiry(), state, world)
    if meaning.unknown_name:
        return settle(Selection(missing=""), Enquiry(), state, world)
    return None


def _staff_reply(intent: str, state: State, world: World) -> Turn:
    chosen = world.staff_replies[intent]
    place = world.names.places.get(chosen.place_id or 0)
    if place is None:
        return state, Reply(Outcome.ANSWER, chosen.text or general.not_understood())
    return _saying_first(chosen.text, answer(Target(place), Enquiry(), state, world))


def _emergency(meaning: Meaning, state: State, world: World) -> Turn | None:
    is_sure = meaning.score >= SURE_OF_AN_EMERGENCY
    return _emergency_message(meaning, state, world) if is_sure else None


def _emergency_message(meaning: Meaning, state: State, world: World) -> Turn:
    message = world.names.directory.emergency_message or general.emergency()
    care = _nearest(of_kind_or_instead("emergency", world), state, world)
    # Nobody should be sent deeper into a building that may be burning.
    if care and not _DANGERS.intersection(keys_of(meaning.heard)):
        state, reply = _saying_first(message, answer(care, Enquiry(), state, world))
    else:
        reply = Reply(Outcome.ANSWER, message)
    return state, replace(reply, emergency=True)


def _human(_meaning: Meaning, state: State, world: World) -> Turn:
    desks = (of_kind_or_instead(kind, world) for kind in ("reception", "security"))
    desk = next(filter(None, (_nearest(one, state, world) for one in desks)), None)
    if desk is None:
        return state, Reply(Outcome.ANSWER, general.nobody_listed())
    return _saying_first(general.staff_can_help(), answer(desk, Enquiry(), state, world))


def _repeat(_meaning: Meaning, state: State, world: World) -> Turn:
    last = state.last_reply
    if state.target and (last is None or (last.route and not last.emergency)):
        # Worked out afresh, since a lift may have been closed meanwhile.
        return state, answer(state.target, state.enquiry, state, world)[1]
    return state, last or Reply(Outcome.ANSWER, general.help_text())


def _volume(action: Action) -> Handler:
    def change(meaning: Meaning, state: State, world: World) -> Turn:
        return state, replace(_repeat(meaning, state, world)[1], action=action)

    return change


def _start_over(_meaning: Meaning, _state: State, _world: World) -> Turn:
    return State(), Reply(Outcome.ANSWER, general.ask_again(), action=Action.RESET)


def _saying(text: Callable[[], str]) -> Handler:
    return lambda _meaning, state, _world: (state, Reply(Outcome.ANSWER, text()))


def _nearest(selection: Selection, state: State, world: World) -> Target | None:
    return next(iter(nearest_first(selection.targets, Enquiry(), state, world)), None)


def _saying_first(text: str, turn: Turn) -> Turn:
    state, reply = turn
    return state, replace(reply, text=f"{text} {reply.text}".strip())


_HANDLERS: dict[str, Handler] = {
    "pick": choosing.pick,
    "pick_by_area": choosing.pick_by_area,
    "pick_nearest": choosing.pick_nearest,
    "yes": choosing.yes,
    "neither": choosing.neither,
    "another": wayfinding.another,
    "step_free": wayfinding.step_free,
    "stairs_allowed": wayfinding.stairs_allowed,
    "floor_contents": listings.floor_contents,
    "events": listings.events,
    "emergency": _emergency,
    "human": _human,
    "repeat": _repeat,
    "louder": _volume(Action.LOUDER),
    "quieter": _volume(Action.QUIETER),
    "start_over": _start_over,
    "help": _saying(general.help_text),
    "greeting": _saying(general.greeting),
    "thanks": _saying(general.welcome),
}
