import json
import time

import numpy as np
import pytest
import soxr

from nlu.speech.audio import RATE
from tests.sounds import as_pcm, said, silence


@pytest.fixture
def socket(server):
    with server.socket() as connection:
        assert receive(connection) == {"type": "ready"}
        yield connection


def receive(socket):
    return json.loads(socket.recv(timeout=60))


def reply(socket):
    while (frame := receive(socket))["type"] == "partial":
        pass
    return frame


def send(socket, kind, **fields):
    socket.send(json.dumps({"type": kind, **fields}))


def speak(socket, *parts, rate=RATE, pace=0.0):
    send(socket, "listen", rate=rate)
    sound = soxr.resample(np.concatenate(parts), RATE, rate)
    for start in range(0, len(sound), rate // 10):
        socket.send(as_pcm(sound[start : start + rate // 10]))
        time.sleep(pace)


@pytest.mark.parametrize("rate", [8_000, 44_100, 96_000])
def test_the_server_finds_the_end_of_speech_at_any_rate(socket, rate):
    speak(socket, said("Where is the library?"), silence(1), rate=rate)
    answer = reply(socket)
    assert answer["place"]["name"] == "Library"
    assert answer["route"]["steps"]
    assert answer["speech"]


def test_a_hesitation_does_not_cut_the_visitor_off(socket):
    speak(
        socket, said("Can you tell me the way to the"), silence(1.1), said("library?"), silence(1)
    )
    assert reply(socket)["place"]["name"] == "Library"


def test_partial_text_comes_while_the_visitor_speaks(socket):
    speak(socket, said("Could you please tell me how to get to the library?"), silence(1), pace=0.1)
    first = receive(socket)
    assert first["type"] == "partial"
    assert first["text"]
    assert reply(socket)["place"]["name"] == "Library"


def test_each_listen_gets_one_answer_and_later_sound_is_ignored(socket):
    speak(
        socket, said("Where is the library?"), silence(1.5), said("Where is the café?"), silence(1)
    )
    assert reply(socket)["place"]["name"] == "Library"
    send(socket, "text", text="how far is that")
    assert reply(socket)["intent"] == "distance"


def test_stop_ends_it_early(socket):
    speak(socket, said("Where is the library?"))
    send(socket, "stop")
    assert reply(socket)["place"]["name"] == "Library"


@pytest.mark.parametrize("seconds", [6, 4.5], ids=["silent sound", "sound that stops coming"])
def test_five_seconds_without_speech(socket, seconds):
    speak(socket, silence(seconds))
    answer = reply(socket)
    assert (answer["outcome"], answer["route"]) == ("no_speech", None)


def test_listening_stops_at_twenty_seconds(socket):
    rambling = said("and then we went along the river and over the bridge and up the hill")
    speak(socket, *[rambling[: -RATE // 4]] * 8)
    error = reply(socket)
    assert error["code"] == "too_long"
    assert "20 seconds" in error["message"]


def test_a_new_request_ends_the_one_under_way(socket):
    speak(socket, silence(1))
    send(socket, "text", text="where is the library")
    assert reply(socket)["code"] == "interrupted"
    assert reply(socket)["place"]["name"] == "Library"


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        ("not json", "bad_frame"),
        ("[" * 5000, "bad_frame"),
        ('{"type": "dance"}', "bad_frame"),
        ('{"type": "listen", "rate": 1}', "bad_frame"),
        ('{"type": "text", "text": 7}', "bad_frame"),
        (json.dumps({"type": "text", "text": "a" * 501}), "too_long"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_frame_gets_an_error_and_the_conversation_goes_on(socket, frame, code):
    socket.send(frame)
    assert reply(socket)["code"] == code
    send(socket, "text", text="where is the library")
    assert reply(socket)["outcome"] == "answer"


def test_reset_forgets_the_context(socket):
    send(socket, "text", text="where is the library")
    reply(socket)
    send(socket, "reset")
    send(socket, "text", text="how far is that")
    assert reply(socket)["place"] is None
