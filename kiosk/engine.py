"""The one function behind the socket, the HTTP API and the `ask` command."""

import logging
from dataclasses import dataclass, replace
from datetime import datetime

from django.utils import timezone

from building.models import Kiosk, Site
from building.navigation import atlas_for, navigator_for
from building.revisions import current_revisions
from kiosk import resources
from kiosk.answer import Answer, describe
from kiosk.dialogue import touch
from kiosk.dialogue.doubts import weigh_rivals
from kiosk.dialogue.memory import refreshed
from kiosk.dialogue.respond import grammars_in_context, respond
from kiosk.dialogue.touch import Touch
from kiosk.dialogue.turn import Outcome, Reply, State, Turn, World
from kiosk.wording import general
from nlu.arrays import Floats
from nlu.cascade import Cascade, Scope
from nlu.meaning import Meaning
from nlu.models import ModelUnavailableError

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Typed:
    text: str


@dataclass(frozen=True, slots=True)
class Spoken:
    speech: Floats
    """As `nlu.speech.endpoint` cuts it out; empty if nobody spoke."""


Request = Typed | Spoken | Touch


@dataclass(frozen=True, slots=True)
class Standpoint:
    """Where the visitor is. With no kiosk there are answers, but no routes."""

    site_id: int
    kiosk_id: int | None = None


def ask(
    request: Request, state: State, where: Standpoint, now: datetime | None = None
) -> tuple[State, Answer]:
    """Changes nothing, so a caller may ask on the off chance and keep its old state."""
    world, cascade = _look_around(where, now or timezone.now())
    state = refreshed(state, world.names)
    if isinstance(request, Touch):
        meaning, (state, reply) = Meaning(""), touch.respond(request, state, world)
        return state, describe(meaning, reply, state)

    grammars = grammars_in_context(state, {rule.grammar for rule in cascade.rule_set.intents})
    scope = Scope(world.now.date(), world.names.lexicon, grammars)
    text, rivals = _words_of(request, cascade, scope)
    if isinstance(request, Spoken) and not text:
        return state, describe(Meaning(""), Reply(Outcome.NO_SPEECH, general.no_speech()), state)

    meaning, turn = _respond(text, state, world, cascade, scope)
    alternatives = [_respond(rival, state, world, cascade, scope)[1] for rival in rivals]
    state, reply = weigh_rivals(turn, alternatives, world)
    return state, describe(meaning, reply, state)


def prepare(site_id: int) -> None:
    """Rebuild whatever a change has outdated now, so that no visitor has to wait for it."""
    if not Site.objects.filter(pk=site_id).exists():
        return
    revisions = current_revisions(site_id)
    names = resources.site_names.get(site_id, revisions.names)
    rules = resources.site_rules.get(site_id, revisions.grammar)
    atlas_for(site_id)
    _ = rules.cascade.index, names.descriptions, names.lexicon.sound_alikes


def warm_up() -> None:
    """Fetch and load the models, and prepare every site."""
    try:
        resources.recogniser()
    except ModelUnavailableError as error:
        logger.warning("Visitors can type but not speak. %s", error)
    for site_id in Site.objects.values_list("pk", flat=True):
        prepare(site_id)


def _look_around(where: Standpoint, now: datetime) -> tuple[World, Cascade]:
    revisions = current_revisions(where.site_id)
    names = resources.site_names.get(where.site_id, revisions.names)
    rules = resources.site_rules.get(where.site_id, revisions.grammar)
    local_time = now.astimezone(names.directory.time_zone)
    world = World(names, navigator_for(where.site_id, now), local_time, staff_replies=rules.replies)
    if kiosk := where.kiosk_id and Kiosk.objects.filter(pk=where.kiosk_id).first():
        world = replace(world, position=kiosk.position, floor_id=kiosk.floor_id)
    return world, rules.cascade


def _words_of(
    request: Typed | Spoken, cascade: Cascade, scope: Scope
) -> tuple[str, tuple[str, ...]]:
    if isinstance(request, Typed):
        return request.text, ()
    hearing = resources.recogniser().hear(request.speech, cascade, scope)
    return hearing.text, hearing.rivals


def _respond(
    text: str, state: State, world: World, cascade: Cascade, scope: Scope
) -> tuple[Meaning, Turn]:
    meaning = cascade.understand(text, scope)
    return meaning, respond(meaning, state, world)
