import datetime as dt

import pytest

from building.demo import load_demo
from kiosk.dialogue.touch import ChoiceTapped, PlaceTapped, StepFreeSwitched
from kiosk.models import Grammar
from tests.kiosk.clinic import NOW, Visitor, build_clinic, offered, room


@pytest.fixture
def say(db):
    return Visitor(build_clinic())


@pytest.fixture
def in_demo(db):
    site = load_demo()
    return Visitor(site, site.kiosks.get())


def ways(answer):
    return {leg.via for leg in answer.route.legs}


@pytest.mark.parametrize(
    ("question", "reply", "number"),
    [
        ("where's the seminar room", "the second", "212"),
        ("where's the seminar room", "the last one", "303"),
        ("where's the seminar room", "B", "212"),
        ("where's the seminar room", "A", "211"),
        ("where's the seminar room", "the one on the third floor", "303"),
        ("where's the seminar room", "the one upstairs", "303"),
        ("where's the seminar room", "two twelve", "212"),
        ("where's the seminar room", "actually, where's the library", "300"),
        ("where's the lab", "the sleep one", "250"),
        ("where's the lab", "not genetics", "250"),
        ("where is Haddad", "Layla", "215"),
        ("where is Haddad", "the geneticist", "203"),
        ("where's the law library", "yes please", "300"),
    ],
)
def test_a_question_can_be_answered_in_many_ways(say, question, reply, number):
    assert room(say(question, reply)) == number


def test_the_one_upstairs(say):
    say.site.places.create(number="110", name="Hearing Lab", floor=say.site.floors.get(label="1"))
    say.site.places.filter(number="250").delete()
    assert room(say("where's the lab", "the one upstairs")) == "203"


def test_a_reply_that_settles_nothing_is_asked_again(say):
    assert offered(say("where's the lab", "yes")) == ["203", "250"]
    assert offered(say("the fifth")) == ["203", "250"]


def test_neither_closes_the_question(say):
    assert room(say("where's the lab", "neither")) is None
    assert room(say("the second")) is None


def test_follow_ups_are_not_live_without_their_context(say):
    assert room(say("the second")) is None
    assert room(say("how far is that")) is None
    assert room(say("where's the cafe", "start over", "is it open")) is None


def test_hours(say):
    assert "open until 4:30 PM" in say("where's the cafe", "is it open?").reply
    assert "closed on Saturday" in say("is the cafe open on Saturday").reply
    assert "from 8 AM to 4:30 PM" in say("when does it open tomorrow").reply
    assert "no opening hours" in say("when does the library close").reply
    say.now = NOW + dt.timedelta(hours=8)
    assert "opens at 8 AM tomorrow" in say("I'm starving").reply


def test_a_question_keeps_its_topic(say):
    assert "no opening hours for Genetics Lab" in say("when does the lab open", "the first").reply


def test_the_nearest_is_one_that_is_open(say):
    night = {"weekday": 2, "opens": dt.time(20), "closes": dt.time(23)}
    say.site.places.get(number="105").hours.create(**night)
    assert room(say("where's the toilet")) == "205"


def test_a_floor_lists_its_places(say):
    assert "Neurology" in say("what's on the second floor").reply
    assert say("what's on the twelfth floor").outcome == "unknown_place"


def test_an_event_that_lasts_all_day_has_no_time_and_ends_with_its_day(say):
    thursday = NOW.replace(hour=0) + dt.timedelta(days=1)
    say.site.events.create(name="Book Fair", starts=thursday, ends=thursday + dt.timedelta(days=1))
    assert "Book Fair tomorrow" in say("what's on tomorrow").reply
    assert "Book Fair" not in say("what's on on Friday").reply


def test_events_by_date_and_name(say):
    assert offered(say("what's on today")) == ["211", "304"]
    assert room(say("the second")) == "304"
    assert "Open Evening is at 6 PM tomorrow" in say("any events tomorrow").reply
    assert room(say("when is the stroke talk")) == "211"
    assert room(say("where is the budget review")) is None


@pytest.mark.parametrize(
    "text",
    [
        "my husband has stopped breathing",
        "I've got terrible pains in my chest",
        "she's losing a lot of blood and won't wake up",
    ],
)
def test_a_medical_emergency_shows_the_message_and_the_way_to_care(say, text):
    answer = say(text)
    assert (answer.emergency, room(answer)) == (True, "107")


def test_a_fire_shows_staffs_message_and_sends_nobody_inside(say):
    say.site.emergency_message = "Ring 2222."
    say.site.save()
    answer = say("fire!")
    assert (answer.emergency, answer.reply, answer.place) == (True, "Ring 2222.", None)


@pytest.mark.parametrize("text", ["where is emergency", "where's the fire exit", "emergency room"])
def test_asking_for_a_place_is_no_emergency(say, text):
    assert not say(text).emergency


def test_controls(say):
    first = say("where's the library")
    assert say("say that again").reply == first.reply
    assert (say("speak up please").action, room(say("louder"))) == ("louder", "300")
    assert room(say("I want to talk to a real person")) == "101"
    assert say("start again").action == "reset"
    for text in ("thanks a lot", "what can I ask"):
        assert (say(text).outcome, say(text).place) == ("answer", None)


def test_step_free_holds_for_the_rest_of_the_conversation(in_demo):
    assert "stairs" in ways(in_demo("where's the robotics lab"))
    assert ways(in_demo("I can't use stairs")) == {"walk", "lift"}
    assert ways(in_demo("where's the vision lab")) == {"walk", "lift"}
    assert "stairs" in ways(in_demo(StepFreeSwitched(on=False)))


@pytest.mark.parametrize(
    "text",
    [
        "how do I get to the robotics lab without stairs",
        "I'm in a wheelchair and I'm looking for the robotics lab",
        "robotics lab please, I can't manage steps",
    ],
)
def test_step_free_and_a_destination_in_one_breath(in_demo, text):
    answer = in_demo(text)
    assert (answer.place.name, ways(answer)) == ("Robotics Lab", {"walk", "lift"})


def test_where_am_i(in_demo):
    assert "you are on floor 1" in in_demo("which floor is this").reply


def test_how_far_is_that(in_demo):
    route = in_demo("where's the robotics lab").route
    assert f"about {5 * round(route.metres / 5)} metres" in in_demo("how far is that?").reply


def test_only_an_explicit_origin_moves_the_start(in_demo):
    def start(text):
        return in_demo(text).route.legs[0].floor

    assert start("how do I get from the robotics lab to the library") == "2"
    assert start("I came from the robotics lab and I need the library") == "1"


def test_restrooms_for_one_sex(in_demo):
    assert in_demo("where's the gents").place.name == "Men's Restroom"
    assert in_demo("ladies room").place.name == "Women's Restroom"
    assert not in_demo("ladies room").choices
    answer = in_demo("where's the toilet")
    assert {answer.place.name, answer.choices[0].name} == {"Men's Restroom", "Women's Restroom"}


def test_a_paraphrase_is_answered_by_the_semantic_stage(in_demo):
    answer = in_demo("I'm trying to get over to the robot laboratory")
    assert (answer.stage, answer.place.name) == ("semantic", "Robotics Lab")


def test_taps(say):
    assert room(say("where's the lab", ChoiceTapped(1))) == "250"
    assert room(say(PlaceTapped(say.site.places.get(number="300").pk))) == "300"
    assert room(say(ChoiceTapped(7))) is None


def test_a_saved_change_holds_for_the_next_request(say):
    assert room(say("where's the library")) == "300"
    library = say.site.places.get(number="300")
    library.name = "Knowledge Hub"
    library.save()
    assert say("where's the knowledge hub").place.name == "Knowledge Hub"
    library.listed = False
    library.save()
    assert room(say("how do I get there")) is None
    assert "Knowledge" not in say("say that again").reply
    assert room(say("where's the knowledge hub")) is None


def test_a_staff_rule_gives_its_reply_and_place_also_in_other_words(say):
    grammar = Grammar.objects.create(
        site=say.site,
        text="grammar local; public <wifi> = what is the wifi password | is there guest wifi;",
    )
    desk = say.site.places.get(number="101")
    grammar.replies.create(rule="wifi", text="Ask for a voucher.", place=desk)
    answer = say("could you give me the password for the wifi")
    assert (answer.intent, room(answer)) == ("wifi", "101")
    assert answer.reply.startswith("Ask for a voucher.")


def test_a_staff_grammar_replaces_one_shipped_rule_and_keeps_the_rest(say):
    Grammar.objects.create(site=say.site, text="grammar lobby; public <thanks> = ta very muchly;")
    assert (say("ta very muchly").stage, say("ta very muchly").intent) == ("grammar", "thanks")
    assert room(say("where is the library")) == "300"


def test_a_grammar_whose_import_was_deleted_does_not_stop_the_kiosk(say):
    Grammar.objects.create(site=say.site, text="grammar a; import <gone.*>; public <x> = y;")
    assert room(say("where is the library")) == "300"
