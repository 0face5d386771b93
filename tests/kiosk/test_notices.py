import asyncio
import json
import shutil
import subprocess

import pytest

from kiosk.screen import hints

UPDATES = "/ws/kiosk/lobby/updates/"
POST_A_BRIEF_NOTICE = """
from datetime import timedelta
from django.utils import timezone
ends = timezone.now() + timedelta(seconds=3)
Notice.objects.create(site=Kiosk.objects.get(slug="lobby").site, message="Wet floor", ends=ends)
"""


def messages(page):
    while (frame := json.loads(page.recv(timeout=30)))["type"] != "notices":
        pass
    return [notice["message"] for notice in frame["notices"]]


def test_a_notice_from_another_process_reaches_every_page_and_ends_by_itself(server):
    with server.socket(UPDATES) as one, server.socket(UPDATES) as other:
        server.change(POST_A_BRIEF_NOTICE)
        assert messages(one) == messages(other) == ["Wet floor"]
        assert messages(one) == messages(other) == []


@pytest.fixture
def redis_socket(settings, tmp_path_factory):
    path = tmp_path_factory.mktemp("redis") / "socket"
    layer = {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer"}
    settings.CHANNEL_LAYERS = {"default": layer | {"CONFIG": {"hosts": [f"unix://{path}"]}}}
    return path


def test_a_change_is_not_failed_by_a_redis_that_is_down(redis_socket, caplog):
    hints.send_hint(1)
    assert "Redis was not told" in caplog.text


@pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server")
def test_hints_arrive_once_redis_is_there(redis_socket, monkeypatch):
    monkeypatch.setattr(hints, "RETRY_SECONDS", 0.05)
    command = ["redis-server", "--port", "0", "--unixsocket", redis_socket, "--save", ""]

    async def is_hinted():
        hinted = asyncio.Event()
        following = asyncio.create_task(hints.follow_hints(1, hinted.set))
        await asyncio.sleep(0.1)
        redis = await asyncio.create_subprocess_exec(*command, stdout=subprocess.DEVNULL)
        try:
            for _ in range(200):
                await asyncio.to_thread(hints.send_hint, 1)
                await asyncio.sleep(0.05)
                if hinted.is_set():
                    return True
            return False
        finally:
            following.cancel()
            await asyncio.wait([following])
            redis.terminate()
            await redis.wait()

    assert asyncio.run(is_hinted())
