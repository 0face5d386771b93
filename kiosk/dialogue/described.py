"""Finds places by what their descriptions and names say is done there."""

from dataclasses import replace

from kiosk.dialogue.certainty import is_a_request, is_likelier_overheard
from kiosk.dialogue.selection import Selection
from kiosk.dialogue.turn import Target, World
from nlu.english import base_form
from nlu.meaning import Meaning, Stage
from nlu.mention import SURE
from nlu.text import keys_of

# Scores are a cosine, plus a bonus for shared words.
PERHAPS = 0.55
SURELY = 0.72
NAMED_ALIKE = 0.82
OUTRIGHT = 0.9
AS_WELL = 0.06
"""Descriptions that fit this nearly as well are offered too."""


def by_description(meaning: Meaning, world: World, surely: float = SURELY) -> Selection | None:
    described = world.names.descriptions.matching(meaning.heard)
    if not described or described[0].score < PERHAPS:
        return None
    best = described[0]
    close = (one.entry for one in described if one.score >= best.score - AS_WELL)
    targets = tuple(Target(world.names.places[entry.id]) for entry in close)
    return Selection(targets, is_sure=best.score >= surely and best.shares_a_word)


def by_description_alone(meaning: Meaning, world: World) -> Selection | None:
    """With no rule to go by. What is asked for like a name must fit closely, or is not here."""
    is_likely = is_a_request(meaning) and not meaning.unknown_name
    described = by_description(meaning, world, SURELY if is_likely else OUTRIGHT)
    if described and described.is_sure and not is_likelier_overheard(meaning):
        return described
    if meaning.unknown_name:
        return Selection(described.targets if described else (), missing="")
    return described and replace(described, is_sure=False)


def second_opinion(named: Selection, meaning: Meaning, world: World) -> Selection:
    """For words that fit a name doubtfully or not at all, but may fit a description."""
    is_only_doubtful = named.missing is None
    surely = SURELY if is_only_doubtful and meaning.stage is Stage.GRAMMAR else OUTRIGHT
    described = None if named.is_person else by_description(meaning, world, surely)
    if described is None:
        return named
    if is_only_doubtful and meaning.stage is Stage.GRAMMAR:
        is_settled = described.targets == named.targets
    else:
        is_settled = _names_are_incidental(meaning) or _lists_the_names(described, meaning)
    if described.is_sure and is_settled:
        return described
    return replace(named, targets=named.targets or described.targets)


def named_like(kind: str, world: World) -> Selection:
    """Places whose kind was not recognised: Voter Services does "voter registration"."""
    found = world.names.resembling(kind)
    ids = {one.entry.id for one in found if one.shares_a_word and one.score >= NAMED_ALIKE}
    return Selection(tuple(Target(world.names.places[one]) for one in sorted(ids)))


def _names_are_incidental(meaning: Meaning) -> bool:
    """The "member" of "I'd like to become a member" is not the Members' Lounge."""
    return all(one.named.entries and one.confidence < SURE for one in meaning.mentions)


def _lists_the_names(described: Selection, meaning: Meaning) -> bool:
    """Nothing is called "parking ticket", but a description has those very words."""
    asked = _base_forms(" ".join(one.words for one in meaning.mentions))
    places = (target.place for target in described.targets if target.place)
    return all(asked <= _base_forms(place.description) for place in places)


def _base_forms(text: str) -> set[str]:
    return set(map(base_form, keys_of(text)))
