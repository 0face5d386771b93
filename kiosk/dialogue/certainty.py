"""Tells a request to the kiosk from talk that it only overheard."""

from nlu.english import PLAIN_WORDS, is_rare, word_before, word_set
from nlu.meaning import Meaning
from nlu.mention import Mention, Role, SlotType
from nlu.slots.rating import BY_KIND
from nlu.text import keys_of

OVERHEARD_PREFIX = "overheard_"
RIVAL_WEIGHT = 0.5
SURE_IT_WAS_OVERHEARD = 0.4
HINT_OF_OTHER_TALK = 0.22
BENEFIT_OF_A_NAME = 0.08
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
    booked reserved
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


def is_likelier_overheard(meaning: Meaning) -> bool:
    return overheard(meaning) > max(_best_request(meaning), HINT_OF_OTHER_TALK)


def is_plainly_overheard(meaning: Meaning) -> bool:
    return overheard(meaning) >= SURE_IT_WAS_OVERHEARD and lead(meaning) < 0


def is_a_request(meaning: Meaning) -> bool:
    if any(one.role is Role.RULED_OUT for one in meaning.mentions):
        return lead(meaning) > 0  # Nobody corrects a place's name in idle talk.
    bar = _best_request(meaning)
    if any(one.confidence > BY_KIND or one.type is SlotType.PERSON for one in meaning.mentions):
        bar = max(bar + BENEFIT_OF_A_NAME, SURE_IT_WAS_OVERHEARD)
    if overheard(meaning) > bar:
        return False
    if not _has_a_cue(meaning):
        return lead(meaning) >= SURE_WITHOUT_A_CUE
    is_everyday = meaning.mentions and all(map(_is_everyday, meaning.mentions))
    return lead(meaning) >= (SURE_WITH_AN_EVERYDAY_WORD if is_everyday else SURE_OF_A_REQUEST)


def _has_a_cue(meaning: Meaning) -> bool:
    """A word of asking, a name after "to" or "in", or hardly anything but a name."""
    keys = keys_of(meaning.heard)
    named = {at for one in meaning.mentions for at in range(one.start, one.end)}
    others = (key for at, key in enumerate(keys) if at not in named)
    if not named or _ASKING.intersection(keys) or PLAIN_WORDS.issuperset(others):
        return True
    return any(word_before(keys, one.start) in _GOAL_PREPOSITIONS for one in meaning.mentions)


def _is_everyday(mention: Mention) -> bool:
    return (
        mention.confidence < 1 and " " not in mention.words and not is_rare(mention.words.lower())
    )
