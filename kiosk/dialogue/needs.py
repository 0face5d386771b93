"""Finds places for a request that names none, by their kind or their description."""

from dataclasses import replace

from kiosk.dialogue.certainty import is_a_request, lead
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

SURE_OF_A_NEED = 0.35
"""Below this score, the kiosk asks before it gives the place."""
SURE_OF_A_STRETCH = 0.5
"""It takes more to give a stand-in, or when a place that is not here seems to be named."""
DESCRIBED_SURELY = 0.72
DESCRIBED_PERHAPS = 0.55
DESCRIBED_OUTRIGHT = 0.9
NAMED_ALIKE = 0.82
NAMES_COMPARED = 5
AS_WELL_DESCRIBED = 0.06
"""Descriptions that fit this nearly as well are offered too."""
_ABOUT_ANOTHER_PLACE = frozenset({"lost_property", "security", "maintenance", "parking"})
"""In "I left my bag in the library", the library is not where to go."""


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
        return narrowed(
            replace(selection, targets=agreed, is_sure=selection.is_sure or is_a_request(meaning)),
            meaning,
            world,
        )
    named = by_name(meaning, world) if meaning.stage is Stage.SEMANTIC else None
    if named and named.is_sure and named.missing is None:
        # A place that is named outweighs a need that is only guessed at.
        is_explicit = meaning.intent in meaning.contains or kind in _ABOUT_ANOTHER_PLACE
        if is_explicit and selection.targets:
            return Selection(tuple(dict.fromkeys(named.targets + selection.targets)), is_sure=False)
        return named
    if not selection.targets:
        return Selection(missing=all_kinds()[kind].names[0] if kind in all_kinds() else "")
    return narrowed(selection, meaning, world)


def by_description(text: str, world: World, surely: float = DESCRIBED_SURELY) -> Selection | None:
    described = world.names.descriptions.matching(text)
    if not described or described[0].score < DESCRIBED_PERHAPS:
        return None
    best = described[0]
    close = [one.entry for one in described if one.score >= best.score - AS_WELL_DESCRIBED]
    targets = tuple(Target(world.names.places[entry.id]) for entry in close)
    return Selection(targets, is_sure=best.score >= surely and best.shares_a_word)


def named_like(kind: str, world: World) -> Selection:
    """Places whose kind was not recognised: Voter Services does "voter registration"."""
    names = all_kinds()[kind].names[:NAMES_COMPARED] if kind in all_kinds() else ()
    found = (one for name in names for one in world.names.descriptions.matching(name))
    ids = {one.entry.id for one in found if one.shares_a_word and one.score >= NAMED_ALIKE}
    return Selection(tuple(Target(world.names.places[one]) for one in sorted(ids)))


def _reconcile(kind: str, meaning: Meaning, world: World) -> Selection:
    """Staff's own description says more than a kind does, and much more than a stand-in."""
    exact = of_kind(kind, world)
    if not exact.targets:
        exact = named_like(kind, world)
    described = by_description(meaning.heard, world)
    enough = SURE_OF_A_NEED if exact.targets and not meaning.unknown_name else SURE_OF_A_STRETCH
    usual = replace(
        exact if exact.targets else of_kind_or_instead(kind, world), is_sure=lead(meaning) >= enough
    )
    if described is None:
        return usual
    if agreed := tuple(one for one in described.targets if one in usual.targets):
        return replace(
            usual,
            targets=usual.targets if usual.any_will_do else agreed,
            is_sure=usual.is_sure or described.is_sure,
        )
    if exact.targets and meaning.stage is Stage.GRAMMAR:
        return usual
    if described.is_sure or not usual.targets:
        return described
    if exact.targets:
        return usual
    return Selection(described.targets + usual.targets, is_sure=False)
