"""Tells a request to the kiosk from talk that it only overheard."""

from nlu.english import ARTICLES, OWNERS, PLAIN_WORDS, is_rare, word_set
from nlu.meaning import Meaning
from nlu.mention import Mention, Role
from nlu.slots.names import BY_KIND
from nlu.text import keys_of

OVERHEARD_PREFIX = "overheard_"
RIVAL_WEIGHT = 0.5
SURE_IT_WAS_OVERHEARD = 0.4
SURE_OF_A_REQUEST = 0.08
"""Little is needed once a place has been named: that is what people come to a kiosk for."""
SURE_WITH_AN_EVERYDAY_WORD = 0.3
"""More is needed when the name is a word such as "mail", which turns up in any talk."""
SURE_WITHOUT_A_CUE = 0.55
"""And most when nothing but the name suggests a request: "Omar is so kind"."""

_ASKING = word_set("""
    where whereabouts which way find finding locate located reach get go going head headed heading
    look looking searching after need want take show point direct directions map route floor room
    office here meet meeting see seeing visit visiting visitor appointment expecting asked please
    lost far near upstairs downstairs up down open close hours moved trying track use there got
""")
_GOAL_PREPOSITIONS = word_set("to at in on for with by into towards toward from")


def overheard(meaning: Meaning) -> float:
    scores = (one.score for one in meaning.candidates if one.intent.startswith(OVERHEARD_PREFIX))
    return max(scores, default=0.0)


def lead(meaning: Meaning) -> float:
    """The best request's score, less for how much the words also sound like other talk."""
    return _best_request(meaning) - RIVAL_WEIGHT * overheard(meaning)


def _best_request(meaning: Meaning) -> float:
    scores = (
        one.score for one in meaning.candidates if not one.intent.startswith(OVERHEARD_PREFIX)
    )
    return max(scores, default=0.0)


def is_a_request(meaning: Meaning) -> bool:
    is_named_outright = any(one.confidence > BY_KIND for one in meaning.mentions)
    if overheard(meaning) > max(_best_request(meaning), SURE_IT_WAS_OVERHEARD * is_named_outright):
        return False
    if not _has_a_cue(meaning):
        return lead(meaning) >= SURE_WITHOUT_A_CUE
    is_everyday = meaning.mentions and all(map(_is_everyday, meaning.mentions))
    return lead(meaning) >= (SURE_WITH_AN_EVERYDAY_WORD if is_everyday else SURE_OF_A_REQUEST)


def _has_a_cue(meaning: Meaning) -> bool:
    keys = keys_of(meaning.heard)
    is_a_correction = any(one.role is Role.RULED_OUT for one in meaning.mentions)
    if not meaning.mentions or is_a_correction or _ASKING.intersection(keys):
        return True
    leads = (
        [key for key in keys[: one.start] if key not in ARTICLES | OWNERS]
        for one in meaning.mentions
    )
    named = {at for one in meaning.mentions for at in range(one.start, one.end)}
    is_mostly_a_name = PLAIN_WORDS.issuperset(key for at, key in enumerate(keys) if at not in named)
    return is_mostly_a_name or any(before and before[-1] in _GOAL_PREPOSITIONS for before in leads)


def _is_everyday(mention: Mention) -> bool:
    return (
        mention.confidence < 1 and " " not in mention.words and not is_rare(mention.words.lower())
    )
