import pytest

from nlu.cascade import RequestTooLongError
from nlu.semantic.nearest import PAPER

DRINKS = """
public <order> = (i would like | bring me) a [<size> {size}] <drink> {drink} [with <extra> {extra}];
<size> = small | large | Twelve Ounce;
<drink> = [iced] tea | lemonade;
<extra> = honey | mint;
public <bill> = bring the bill | i want to pay | how much do i owe;
public <table> = i want to book a table | is there a free table;
"""
TRIPS = """
import <foyer.*>;
public <trip> = book a trip from <place> {origin} to <place> {destination} [on] [<date> {day}];
public <call> = remind me to ring <person> {who} [at <time> {time}];
public <guests> = we are <number> {count} people;
"""


def test_a_slot_is_in_the_grammars_spelling_and_lower_case(understanding):
    meaning = understanding(DRINKS)("I'd like a 12 oz. ICED TEA")
    assert (meaning.stage, meaning.intent) == ("grammar", "order")
    assert meaning.slots == {"size": "twelve ounce", "drink": "iced tea"}


def test_another_wording_fires_the_rule_with_its_variables(understanding):
    meaning = understanding(DRINKS)("could I please get some iced tea, a large one, mint in it")
    assert (meaning.stage, meaning.intent) == ("semantic", "order")
    assert meaning.slots == {"drink": "iced tea", "size": "large", "extra": "mint"}


@pytest.mark.parametrize("text", ["my cousin moved to Norway", "what is a quasar", "zzz qqq"])
def test_unrelated_talk_fires_no_rule_but_still_has_candidates(understanding, text):
    meaning = understanding(DRINKS)(text)
    assert (meaning.stage, meaning.intent) == (None, None)
    assert len(meaning.candidates) == 3


def test_a_small_grammar_is_not_drowned_by_background_talk_on_its_own_subject(understanding):
    understand = understanding("public <music> = play some music; public <alarm> = wake me up;")
    assert [understand(text).intent for text in ("play a bit of jazz", "wake me at eight")] == [
        "music",
        "alarm",
    ]


def test_a_whole_sentence_is_found_among_other_talk(understanding):
    meaning = understanding(DRINKS)(
        "so the dog ran off again anyway bring the bill and then he said"
    )
    assert meaning.intent == "bill"


def test_the_papers_method_fires_the_nearest_rule(understanding):
    meaning = understanding(DRINKS, method=PAPER)("is any table free")
    assert (meaning.stage, meaning.intent) == ("semantic", "table")


def test_with_no_lexicon_names_take_open_text(understanding):
    meaning = understanding(TRIPS)("book a trip from San José to New York on Friday")
    assert meaning.slots == {"origin": "san josé", "destination": "new york", "day": "friday"}
    assert meaning.values == {"day": "2026-03-13"}


def test_open_text_is_bound_by_the_word_before_it_in_any_order(understanding):
    meaning = understanding(TRIPS)("I need a trip booked to Oslo from Bergen tomorrow")
    assert meaning.slots == {"origin": "bergen", "destination": "oslo", "day": "tomorrow"}


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("today", "2026-03-11"),
        ("the day after tomorrow", "2026-03-13"),
        ("Wednesday", "2026-03-11"),
        ("next Wednesday", "2026-03-18"),
        ("last Monday", "2026-03-09"),
        ("this weekend", "2026-03-14/2026-03-15"),
        ("next week", "2026-03-16/2026-03-22"),
        ("in three days", "2026-03-14"),
        ("the twenty first of April", "2026-04-21"),
        ("January 5th", "2027-01-05"),
        ("2026-12-01", "2026-12-01"),
    ],
)
def test_dates(understanding, words, value):
    assert understanding(TRIPS)(f"book a trip from A to B {words}").values == {"day": value}


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("3 p.m.", "15:00"),
        ("10:30am", "10:30"),
        ("ten thirty", "10:30"),
        ("eleven", "11:00"),
        ("three", "15:00"),
        ("12 am", "00:00"),
        ("quarter to nine", "08:45"),
        ("half past six in the morning", "06:30"),
        ("17:45", "17:45"),
        ("noon", "12:00"),
    ],
)
def test_times(understanding, words, value):
    meaning = understanding(TRIPS)(f"remind me to ring Jo at {words}")
    assert (meaning.slots["who"], meaning.values) == ("jo", {"time": value})


@pytest.mark.parametrize(
    ("words", "value"),
    [("twenty three", 23), ("one hundred and five", 105), ("a hundred", 100), ("1,200", 1200)],
)
def test_numbers(understanding, words, value):
    assert understanding(TRIPS)(f"we are {words} people").values == {"count": value}


def test_only_the_grammars_in_context_are_live(understanding):
    assert understanding(DRINKS)("bring the bill", grammars=frozenset({"other"})).intent is None


def test_a_long_request_is_refused(understanding):
    with pytest.raises(RequestTooLongError, match="500"):
        understanding(DRINKS)("a" * 501)
