"""Finds places for a request that names a need, such as "I'm hungry"."""

from dataclasses import replace

from kiosk.dialogue.certainty import is_a_request, lead
from kiosk.dialogue.described import OUTRIGHT, SURELY, by_description, named_like
from kiosk.dialogue.selection import (
    Selection,
    by_name,
    narrowed,
    of_kind,
    of_kind_or_instead,
    targets_of,
)
from kiosk.dialogue.turn import World
from kiosk.kinds import all_kinds
from nlu.meaning import Meaning, Stage
from nlu.mention import Role

NEED_PREFIX = "need_"

SURE_OF_A_NEED = 0.35
"""Below this lead, the kiosk asks before it gives the place."""
SURE_OF_A_STRETCH = 0.5
"""It takes more to give a stand-in, or when a place that is not here seems to be named."""
_ABOUT_ANOTHER_PLACE = frozenset({"lost_property", "security", "maintenance", "parking"})
"""In "I left my bag in the library", the library is not where to go."""


def by_need(meaning: Meaning, world: World) -> Selection:
    kind = (meaning.intent or "").removeprefix(NEED_PREFIX)
    needed = _meeting(kind, meaning, world)
    mentions = (one for one in meaning.mentions if one.role is not Role.RULED_OUT)
    mentioned = {
        target.place for one in mentions for target in targets_of(one.named.entries, world)
    }
    named = by_name(meaning, world) if meaning.stage is Stage.SEMANTIC else None
    if agreed := tuple(one for one in needed.targets if one.place in mentioned):
        needed = replace(needed, targets=agreed, is_sure=needed.is_sure or is_a_request(meaning))
    elif named and named.is_sure and named.missing is None:
        # A place that is named outweighs a need that is only guessed at.
        if needed.targets and (meaning.intent in meaning.contains or kind in _ABOUT_ANOTHER_PLACE):
            return Selection(tuple(dict.fromkeys(named.targets + needed.targets)), is_sure=False)
        return replace(named, is_sure=is_a_request(meaning))
    if not needed.targets:
        return Selection(missing=all_kinds()[kind].names[0] if kind in all_kinds() else "")
    return narrowed(needed, meaning, world)


def _meeting(kind: str, meaning: Meaning, world: World) -> Selection:
    """Staff's own description says more than a kind does, and much more than a stand-in."""
    own = of_kind(kind, world)
    own = own if own.targets else named_like(kind, world)
    enough = SURE_OF_A_NEED if own.targets and not meaning.unknown_name else SURE_OF_A_STRETCH
    usual = own if own.targets else of_kind_or_instead(kind, world)
    usual = replace(usual, is_sure=lead(meaning) >= enough)
    is_settled = own.targets and usual.is_sure
    described = by_description(meaning, world, OUTRIGHT if is_settled else SURELY)
    if described is None:
        return usual
    if agreed := tuple(one for one in described.targets if one in usual.targets):
        targets = usual.targets if usual.any_will_do else agreed
        return replace(usual, targets=targets, is_sure=usual.is_sure or described.is_sure)
    if own.targets and (meaning.stage is Stage.GRAMMAR or not described.is_sure):
        return usual
    if described.is_sure:
        return described
    return Selection(described.targets + usual.targets, is_sure=False)
