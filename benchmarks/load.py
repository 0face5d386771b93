"""A campus on one server. Run as `python -m benchmarks.load`; `--help` lists the sizes.

Every kiosk holds both of its sockets open. Those that speak begin at a random moment, then send
sound in real time once a period, and fetch the reply's first sentence. Afterwards kiosks drop both
sockets in mid-sentence, with no goodbye. The clients run on the same cores as the server.
"""

import argparse
import asyncio
import json
import tempfile
import time
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import httpx
import numpy as np
import psutil
from websockets.asyncio.client import connect

from benchmarks.common import print_table, start_django
from tests.server import serving

PERIOD_SECONDS = 20
CHUNK_SECONDS = 0.02
PATIENCE_SECONDS = 15
DROPPED_TOGETHER = 25
WORDINGS = ("Where is the {}?", "How do I get to the {}?", "I am looking for the {}.")
ADD_KIOSKS = """
kiosk = Kiosk.objects.get()
for number in range({}):
    kiosk.pk, kiosk.slug = None, f"k{{number}}"
    kiosk.save()
"""


def recordings(chance):
    """Requests for the demo's places in noise, and the second at which each one's speech ends."""
    from benchmarks.sounds import VOICES, spoken, with_noise
    from building.demo import load_demo
    from nlu.speech.audio import RATE

    names = sorted(set(load_demo().places.exclude(name="").values_list("name", flat=True)))
    texts = [WORDINGS[row % len(WORDINGS)].format(name) for row, name in enumerate(names)]
    return [
        (
            with_noise(np.pad(clip, (0, 3 * RATE)), 12, chance),
            np.flatnonzero(np.abs(clip) > 0.02 * np.abs(clip).max())[-1] / RATE,
        )
        for clip in spoken(texts, VOICES[0])
    ]


@asynccontextmanager
async def kiosk(server, number):
    address = f"ws://127.0.0.1:{server.port}/ws/kiosk/k{number}/"
    options = {"origin": server.origin, "proxy": None}
    async with (
        connect(address, **options) as talk,
        connect(f"{address}updates/", **options) as news,
    ):
        await talk.recv()
        yield talk, news


async def stream(socket, sound, started=None):
    """In real time from `started`, or else at once."""
    from nlu.speech.audio import RATE
    from tests.sounds import as_pcm

    step = round(CHUNK_SECONDS * RATE)
    await socket.send(json.dumps({"type": "listen", "rate": RATE}))
    for start in range(0, len(sound), step):
        if started:
            await asyncio.sleep(started + (start + step) / RATE - time.perf_counter())
        await socket.send(as_pcm(sound[start : start + step]))


async def visit(socket, browser, sound, speech_ends):
    """The seconds from the end of speech to the answer, or None if none came."""
    started = time.perf_counter()
    sender = asyncio.create_task(stream(socket, sound, started))
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while (frame := json.loads(await socket.recv()))["type"] == "partial":
                pass
    except TimeoutError:
        return None
    finally:
        sender.cancel()
    waited = time.perf_counter() - started - speech_ends
    for address in frame.get("speech", [])[:1]:
        await browser.get(address)
    await socket.send(json.dumps({"type": "reset"}))
    return waited if frame["type"] == "answer" and frame["outcome"] != "no_speech" else None


async def speaker(socket, browser, clips, chance, rounds):
    first, waits = time.perf_counter() + chance.uniform(0, PERIOD_SECONDS), []
    for turn in range(rounds):
        await asyncio.sleep(first + turn * PERIOD_SECONDS - time.perf_counter())
        waits.append(await visit(socket, browser, *clips[chance.integers(len(clips))]))
    return waits


def processor_seconds(process):
    return np.array([sum(one.cpu_times()[:2]) for one in (process, *process.children())])


async def measure_load(server, clips, chance, sizes):
    process = psutil.Process(server.pid)
    async with AsyncExitStack() as stack:
        browser = httpx.AsyncClient(base_url=server.origin, timeout=None, trust_env=False)  # noqa: S113
        await stack.enter_async_context(browser)
        kiosks = [await stack.enter_async_context(kiosk(server, n)) for n in range(sizes.kiosks)]
        before = processor_seconds(process)
        speaking = kiosks[: sizes.speakers]
        results = await asyncio.gather(
            *(speaker(talk, browser, clips, chance, sizes.rounds) for talk, _ in speaking)
        )
        cores = (processor_seconds(process) - before) / (sizes.rounds * PERIOD_SECONDS)
        still_open = sum(all(one.close_code is None for one in pair) for pair in kiosks)
    waits = [wait for result in results for wait in result]
    answered = [1000 * wait for wait in waits if wait is not None]
    figures = {
        "Kiosks": sizes.kiosks,
        "Still connected": still_open,
        "Requests": len(waits),
        "Lost or refused": len(waits) - len(answered),
        "Median ms": round(np.median(answered)),
        "95th percentile ms": round(np.percentile(answered, 95)),
        "Cores busy, server": f"{cores[0]:.2f}",
        "Cores busy, voice": f"{cores[1:].sum():.2f}",
        "Kiosks per busy core": round(sizes.kiosks / cores.sum()),
    }
    print_table(list(figures), [figures.values()])


async def drop(server, number, sound):
    async with kiosk(server, number) as sockets:
        await stream(sockets[0], sound)
        for socket in sockets:
            socket.transport.abort()


async def measure_memory(server, clips, sizes):
    from nlu.speech.audio import RATE

    process, half_said, memory = psutil.Process(server.pid), clips[0][0][: int(0.8 * RATE)], {}
    quarter = max(1, sizes.dropped // 4 // DROPPED_TOGETHER) * DROPPED_TOGETHER
    for count in range(0, 4 * quarter + 1, DROPPED_TOGETHER):
        if count:
            numbers = (n % sizes.kiosks for n in range(DROPPED_TOGETHER))
            await asyncio.gather(*(drop(server, number, half_said) for number in numbers))
        if count % quarter == 0:
            await asyncio.sleep(1.5)  # daphne clears closed connections away once a second.
            memory[count] = (round(process.memory_info().rss / 1e6), process.num_fds())
    print_table(
        ["Dropped connections", "Server, MB", "Open files"],
        [(count, *figures) for count, figures in memory.items()],
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for size, usual in {"kiosks": 200, "speakers": 20, "rounds": 3, "dropped": 2000}.items():
        parser.add_argument(f"--{size}", type=int, default=usual, help=f"default {usual}")
    sizes, chance = parser.parse_args(), np.random.default_rng(1)
    start_django()
    clips = recordings(chance)
    with tempfile.TemporaryDirectory() as scratch, serving(Path(scratch)) as server:
        server.change(ADD_KIOSKS.format(sizes.kiosks))
        asyncio.run(measure_load(server, clips, chance, sizes))
        asyncio.run(measure_memory(server, clips, sizes))


if __name__ == "__main__":
    main()
