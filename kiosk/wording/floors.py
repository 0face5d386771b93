"""A floor in words, from staff's own label for it."""

import re

from django.utils.translation import gettext as _

_SAYS_WHAT_IT_IS = re.compile(r"\b(floor|level|storey|basement|mezzanine)\b", re.IGNORECASE)
_IS_AN_ADJECTIVE = re.compile(r"\d+(st|nd|rd|th)|[^\W\d]{4,}[^\d]*", re.IGNORECASE)


def floor_name(label: str, building: str = "") -> str:
    """ "floor 2", "the Ground floor" or "Level 3", and "of East Wing" if that is given."""
    if _SAYS_WHAT_IT_IS.search(label):
        name = label if re.search(r"\d$", label) else _("the %(label)s") % {"label": label}
    elif _IS_AN_ADJECTIVE.fullmatch(label):
        name = _("the %(label)s floor") % {"label": label}
    else:
        name = _("floor %(label)s") % {"label": label}
    return (
        _("%(floor)s of %(building)s") % {"floor": name, "building": building} if building else name
    )
