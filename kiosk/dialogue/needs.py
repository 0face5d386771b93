"""Finds places for a request that names none, by their kind or their description."""

from dataclasses import replace

from kiosk.dialogue.selection import (
    Selection,
    by_name,
    narrowed,
    of_kind,
    of_kind_or_instead,
    targets_of,
)
from kiosk.dialogue.turn import Target, World
from kiosk.kinds import all_kinds
from nlu.meaning import Meaning, Stage
from nlu.mention import Role

NEED_PREFIX = "need_"

SURE_OF_A_NEED = 0.42
"""Below this score, the kiosk asks before it gives the place."""
SURE_DESPITE_A_NAME = 0.55
"""It takes more when the request is shaped like one for a place that is not here."""
DESCRIBED_SURELY = 0.72
DESCRIBED_PERHAPS = 0.55
AS_WELL_DESCRIBED = 0.06
"""Descriptions that fit this nearly as well are offered too."""


def by_need(meaning: Meaning, world: World) -> Selection:
    kind = (meaning.intent or "").removeprefix(NEED_PREFIX)
    selection = _reconcile(kind, meaning, world)
    mentioned = {
        target.place
        for mention in meaning.mentions
        if mention.role is not Role.RULED_OUT
        for target in targets_of(mention.named.entries, world)
    }
    if agreed := tuple(one for one in selection.targets if one.place in mentioned):
        return narrowed(replace(selection, targets=agreed), meaning, world)
    named = by_name(meaning, world) if meaning.stage is Stage.SEMANTIC else None
    if named and named.is_sure and named.missing is None:
        both = tuple(dict.fromkeys(named.targets + selection.targets))
        return Selection(both, is_sure=False) if selection.targets else named
    if not selection.targets:
        return Selection(missing=all_kinds()[kind].names[0] if kind in all_kinds() else "")
    return narrowed(selection, meaning, world)


def by_description(text: str, world: World) -> Selection | None:
    described = world.names.descriptions.matching(text)
    if not described or described[0].score < DESCRIBED_PERHAPS:
        return None
    best = described[0]
    close = [one.entry for one in described if one.score >= best.score - AS_WELL_DESCRIBED]
    targets = tuple(Target(world.names.places[entry.id]) for entry in close)
    return Selection(targets, is_sure=best.score >= DESCRIBED_SURELY and best.shares_a_word)


def _enough(meaning: Meaning) -> float:
    return SURE_DESPITE_A_NAME if meaning.unknown_name else SURE_OF_A_NEED


def _reconcile(kind: str, meaning: Meaning, world: World) -> Selection:
    """Staff's own description says more than a kind does, and much more than a stand-in."""
    exact = of_kind(kind, world)
    described = by_description(meaning.heard, world)
    usual = replace(of_kind_or_instead(kind, world), is_sure=meaning.score >= _enough(meaning))
    if described is None:
        return usual
    if agreed := tuple(one for one in described.targets if one in usual.targets):
        return replace(usual, targets=usual.targets if usual.any_will_do else agreed, is_sure=True)
    if exact.targets and meaning.stage is Stage.GRAMMAR:
        return usual
    if described.is_sure or not usual.targets:
        return described
    return usual
