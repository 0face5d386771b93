"""The server as a kiosk meets it. Run as `python -m benchmarks.latency`.

Sound is sent in real time, and the clock starts when its last speech has been sent.
"""

import json
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
import psutil

from benchmarks.common import DIRECTORIES, print_table, read_requests, start_django
from tests.server import manage, serving

CHUNK_SECONDS = 0.02
EVERY = 3


def wait_after_speech(socket, sound, speech_ends):
    from nlu.speech.audio import RATE
    from tests.sounds import as_pcm

    answered, step = threading.Event(), round(CHUNK_SECONDS * RATE)

    def stream():
        for start in range(0, len(sound), step):
            if answered.wait(max(0, started + (start + step) / RATE - time.perf_counter())):
                return
            socket.send(as_pcm(sound[start : start + step]))

    socket.send(json.dumps({"type": "listen", "rate": RATE}))
    started = time.perf_counter()
    (sender := threading.Thread(target=stream)).start()
    while json.loads(socket.recv())["type"] == "partial":
        pass
    waited = time.perf_counter() - started - speech_ends / RATE
    answered.set()
    sender.join()
    return 1000 * waited


def main(folder):
    from benchmarks.sounds import VOICES, spoken, with_noise

    lobby, chance = DIRECTORIES["lobby"], np.random.default_rng(1)
    texts = [request.text for request in read_requests(lobby)]
    voices = [spoken(texts, voice) for voice in VOICES]
    clips = [
        voices[turn % len(voices)][row] for turn, row in enumerate(range(0, len(texts), EVERY))
    ]
    manage(folder / "data", "migrate")
    manage(folder / "data", "import_directory", str(lobby / "places.csv"))
    manage(folder / "data", "import_directory", "--people", str(lobby / "people.csv"))
    add_kiosk = "Site.objects.get().kiosks.create(name='Lobby', slug='lobby')"
    manage(folder / "data", "shell", "--command", add_kiosk)

    started = time.perf_counter()
    with serving(folder) as server, server.socket() as socket:
        socket.recv()
        ready, waits = time.perf_counter() - started, []
        for clip in clips:
            speech_ends = np.flatnonzero(np.abs(clip) > 0.02 * np.abs(clip).max())[-1]
            sound = with_noise(np.pad(clip, (0, 48_000)), 12, chance)
            waits.append(wait_after_speech(socket, sound, speech_ends))
        process = psutil.Process(server.pid)
        memory = sum(one.memory_info().rss for one in (process, *process.children(recursive=True)))
    print_table(
        ["Requests", "Median ms", "95th percentile ms", "Server and voice, MB", "Start, s"],
        [
            (
                len(waits),
                *np.percentile(waits, [50, 95]).round(),
                round(memory / 1e6),
                round(ready, 1),
            )
        ],
    )


if __name__ == "__main__":
    start_django()
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
