"""Reads a calendar in a process of its own.

A recurrence rule can take hours to work out, and only a process can be stopped. It also keeps
a long parse from holding up visitors, and one calendar's time zones out of the next one's.
"""

import pickle
import subprocess
import sys
from datetime import date
from pathlib import Path
from zoneinfo import ZoneInfo

from building.timetable import limits
from building.timetable.errors import CalendarError
from building.timetable.reader import Reading, read_calendar


def read_isolated(content: bytes, zone: ZoneInfo, today: date) -> Reading:
    try:
        finished = subprocess.run(
            [sys.executable, "-m", __name__, zone.key, today.isoformat()],
            cwd=Path(__file__).parents[2],
            input=content,
            capture_output=True,
            timeout=limits.READ_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise CalendarError(
            f"Working out the events took over {limits.READ_SECONDS} seconds."
            " Look for one that repeats very often."
        ) from None
    except subprocess.CalledProcessError:
        raise CalendarError("The calendar could not be read. Export it again.") from None
    result: Reading | CalendarError = pickle.loads(finished.stdout)  # noqa: S301 (from _main)
    if isinstance(result, CalendarError):
        raise result
    return result


def _main(zone: str, today: str) -> None:
    result: Reading | CalendarError
    try:
        result = read_calendar(sys.stdin.buffer.read(), ZoneInfo(zone), date.fromisoformat(today))
    except CalendarError as error:
        result = error
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _main(*sys.argv[1:])
