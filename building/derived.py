"""A cache for the costly values that are derived from a site's data."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Derived(Generic[T]):
    """One value per site, rebuilt by `build(site_id)` when the revision asked for differs.

    Read the revision before calling `get`: a change made during a build then only causes
    another build, and never a stale value under a new revision.
    """

    def __init__(self, build: Callable[[int], T]) -> None:
        self._build = build
        self._values: dict[int, tuple[Hashable, T]] = {}
        self._locks: dict[int, threading.Lock] = {}

    def get(self, site_id: int, revision: Hashable) -> T:
        with self._locks.setdefault(site_id, threading.Lock()):
            held = self._values.get(site_id)
            if held is None or held[0] != revision:
                held = self._values[site_id] = (revision, self._build(site_id))
            return held[1]
