"""Replies that list several things: what is on a floor, and what is on today."""

import datetime as dt
from dataclasses import replace

from kiosk.dialogue.answers import MAX_CHOICES, answer, settle
from kiosk.dialogue.selection import by_name, floors_meant
from kiosk.dialogue.turn import Enquiry, Outcome, Reply, State, Target, Turn, World
from kiosk.wording import listings
from nlu.meaning import Meaning, Stage
from nlu.mention import Days, SlotType


def floor_contents(meaning: Meaning, state: State, world: World) -> Turn | None:
    areas = [one for one in meaning.mentions if one.type in {SlotType.FLOOR, SlotType.BUILDING}]
    if not areas:
        return None
    floors = set(world.names.directory.floors)
    for area in areas:
        floors = floors_meant(area, floors, world)
    if not floors:
        return state, Reply(Outcome.UNKNOWN_PLACE, listings.no_such_floor())
    here = [place for place in world.names.directory.places if place.floor in floors]
    # Places with a name of their own say more about a floor than its numbered offices do.
    here.sort(key=lambda place: not place.name or bool(place.number and place.number in place.name))
    targets = tuple(map(Target, here))
    return _listed(listings.on_floors(floors, targets), targets, state)


def where_am_i(_meaning: Meaning, state: State, world: World) -> Turn:
    directory = world.names.directory
    floor = next((one for one in directory.floors if one.id == world.floor_id), None)
    return state, Reply(Outcome.ANSWER, listings.you_are_here(directory.site_name, floor))


def events(meaning: Meaning, state: State, world: World) -> Turn:
    named = by_name(meaning, world)
    if named and (named.missing is not None or any(one.event for one in named.targets)):
        return settle(named, Enquiry(), state, world)
    days = days_asked(meaning) or Days(world.now.date(), world.now.date())
    rooms = named and {target.place for target in named.targets}
    targets = tuple(
        Target(event.place, event=event)
        for event in sorted(world.names.directory.events, key=lambda event: event.starts)
        if event.ends > world.now
        and event.starts.date() <= days.last
        and event.ends > dt.datetime.combine(days.first, dt.time.min, world.now.tzinfo)
        and (not rooms or event.place in rooms)
    )
    if named and not targets and meaning.stage is Stage.SEMANTIC:  # "The talk in the library"
        return settle(named, Enquiry(), state, world)
    if len(targets) == 1:
        return answer(targets[0], Enquiry(), state, world)
    return _listed(listings.events(targets, world.now), targets, state)


def days_asked(meaning: Meaning) -> Days | None:
    values = (binding.mention.value for binding in meaning.bindings if binding.mention)
    return next((value for value in values if isinstance(value, Days)), None)


def _listed(text: str, targets: tuple[Target, ...], state: State) -> Turn:
    state = replace(state, target=None, choices=targets, enquiry=Enquiry())
    return state, Reply(Outcome.ANSWER, text, choices=targets[:MAX_CHOICES])
