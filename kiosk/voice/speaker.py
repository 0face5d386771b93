"""Decides which sentence is synthesised next, and remembers the recent ones."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future

from cachetools import LRUCache

from kiosk.voice.piper import VoiceError

CACHE_BYTES = 16 * 2**20  # About six minutes of speech.
MOST_WAITING = 32


class Speaker:
    """One worker thread. Sentences that someone waits for go before those only expected."""

    def __init__(self, record: Callable[[str], bytes], cache_bytes: int = CACHE_BYTES) -> None:
        self._record = record
        self._cache = LRUCache[str, bytes](cache_bytes, getsizeof=len)
        self._wanted: dict[str, Future[bytes]] = {}
        self._expected = deque[str](maxlen=MOST_WAITING)
        self._changed = threading.Condition()
        threading.Thread(target=self._work, name="voice", daemon=True).start()

    def expect(self, sentences: Sequence[str]) -> None:
        """Start on a reply, ahead of older ones, which have probably been interrupted."""
        with self._changed:
            self._expected.extendleft(reversed(sentences))
            self._changed.notify()

    def request(self, sentence: str) -> Future[bytes]:
        """The sentence's sound, which fails with VoiceError if it cannot be made."""
        future = Future[bytes]()
        future.set_running_or_notify_cancel()  # It is shared, so no listener may cancel it.
        with self._changed:
            if sentence in self._cache:
                future.set_result(self._cache[sentence])
            elif sentence in self._wanted or len(self._wanted) < MOST_WAITING:
                future = self._wanted.setdefault(sentence, future)
                self._changed.notify()
            else:
                future.set_exception(VoiceError("Too many sentences are waiting."))
        return future

    def _work(self) -> None:
        while True:
            sentence = self._next()
            try:
                sound = self._record(sentence)
            except Exception as error:  # Handed to whoever waits; the thread must live on.
                self._settle(sentence).set_exception(error)
            else:
                self._remember(sentence, sound)
                self._settle(sentence).set_result(sound)

    def _next(self) -> str:
        with self._changed:
            while True:
                self._changed.wait_for(lambda: self._wanted or self._expected)
                if self._wanted:
                    return next(iter(self._wanted))
                if (sentence := self._expected.popleft()) not in self._cache:
                    return sentence

    def _remember(self, sentence: str, sound: bytes) -> None:
        with self._changed:
            if len(sound) <= self._cache.maxsize:
                self._cache[sentence] = sound

    def _settle(self, sentence: str) -> Future[bytes]:
        with self._changed:
            return self._wanted.pop(sentence, None) or Future()
