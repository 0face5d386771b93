"""Replies in staff's words or that lead to staff: emergencies, a human, and staff's own rules."""

from dataclasses import replace

from kiosk.dialogue.answers import answer, nearest_first
from kiosk.dialogue.selection import of_kind_or_instead
from kiosk.dialogue.turn import Enquiry, Outcome, Reply, StaffReply, State, Target, Turn, World
from kiosk.wording import general
from nlu.english import word_set
from nlu.meaning import Meaning
from nlu.text import keys_of

SURE_OF_AN_EMERGENCY = 0.3
_KINDRED_NEEDS = word_set("need_first_aid need_emergency need_security need_smoking")
_DANGERS = word_set("fire smoke gas bomb gun knife weapon shooter shooting burning flames")


def is_an_emergency(meaning: Meaning) -> bool:
    """Also when it is a close second to a need, such as first aid: a false alarm costs little."""
    scores = {candidate.intent: candidate.score for candidate in meaning.candidates}
    is_for_help = meaning.intent == "emergency" or meaning.intent in _KINDRED_NEEDS
    is_close = is_for_help and scores.get("emergency", 0) >= SURE_OF_AN_EMERGENCY
    return is_close or "emergency" in meaning.contains


def emergency(meaning: Meaning, state: State, world: World) -> Turn:
    message = world.names.directory.emergency_message or general.emergency()
    # Nobody should be sent deeper into a building that may be burning.
    is_safe_inside = _DANGERS.isdisjoint(keys_of(meaning.heard))
    care = _nearest("emergency", state, world) if is_safe_inside else None
    state, reply = _with_the_way(message, care, state, world)
    return state, replace(reply, emergency=True)


def human(_meaning: Meaning, state: State, world: World) -> Turn:
    desk = _nearest("reception", state, world) or _nearest("security", state, world)
    text = general.staff_can_help() if desk else general.nobody_listed()
    return _with_the_way(text, desk, state, world)


def staff_reply(chosen: StaffReply, state: State, world: World) -> Turn | None:
    place = world.names.places.get(chosen.place_id or 0)
    if not (place or chosen.text):
        return None
    return _with_the_way(chosen.text, Target(place) if place else None, state, world)


def _nearest(kind: str, state: State, world: World) -> Target | None:
    targets = of_kind_or_instead(kind, world).targets
    return next(iter(nearest_first(targets, Enquiry(), state, world)), None)


def _with_the_way(text: str, target: Target | None, state: State, world: World) -> Turn:
    if target is None:
        return state, Reply(Outcome.ANSWER, text)
    state, reply = answer(target, Enquiry(), state, world)
    return state, replace(reply, text=f"{text} {reply.text}".strip())
