"""Asking which one was meant, and saying that something is not here."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _

from kiosk.dialogue.turn import Target
from kiosk.wording.places import floor_of, joined, name_of

MOST_READ_OUT = 6
"""Every choice on the screen is also said, for visitors who cannot see it."""


def label(target: Target) -> str:
    named = target.person or target.event
    if named:
        return named.name
    assert target.place is not None
    return name_of(target.place)


def labels(targets: Sequence[Target]) -> list[str]:
    """Those that share a name are told apart by their floor or, failing that, their number."""
    by_name = Counter(map(label, targets))
    by_floor = Counter(map(_with_floor, targets))
    return [
        label(one)
        if by_name[label(one)] == 1
        else _with_floor(one)
        if by_floor[_with_floor(one)] == 1
        else _with_number(one)
        for one in targets
    ]


def _with_floor(target: Target) -> str:
    if not target.place or not target.place.floor:
        return label(target)
    return _("%(name)s on %(floor)s") % {
        "name": label(target),
        "floor": floor_of(target.place.floor),
    }


def _with_number(target: Target) -> str:
    if not target.place or not target.place.number:
        return _with_floor(target)
    return _("%(name)s in room %(number)s") % {"name": label(target), "number": target.place.number}


def which(targets: Sequence[Target]) -> str:
    if len(targets) == 1:
        return _("Did you mean %(choice)s?") % {"choice": label(targets[0])}
    if len(targets) <= MOST_READ_OUT:
        return _("Which one: %(choices)s?") % {"choices": joined(labels(targets), _("or"))}
    return _("I know of %(count)d, such as %(choices)s. Which one?") % {
        "count": len(targets),
        "choices": joined(labels(targets[:MOST_READ_OUT]), _("and")),
    }


def also(target: Target) -> str:
    return _("There is also %(choice)s.") % {"choice": _with_floor(target)}


def not_here(kind: str | None, near: Sequence[Target], *, is_person: bool) -> str:
    if is_person:
        sorry = _("I can't find anyone of that name here.")
    elif kind:
        sorry = _("I know of no %(kind)s here.") % {"kind": kind}
    else:
        sorry = _("I can't find that here.")
    if not near:
        return sorry
    offered = joined(labels(near[:MOST_READ_OUT]), _("or"))
    return sorry + " " + _("Would you like %(choices)s?") % {"choices": offered}
