"""Counts requests, and sums the counts up. No word that a visitor said comes here."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from django.db import models, transaction
from django.utils import timezone

from building.models import Place, Site
from kiosk.answer import Answer
from kiosk.desk.models import DayOfUse
from kiosk.desk.privacy import today_at
from kiosk.dialogue.turn import Outcome
from nlu.meaning import Stage

TIME_LIMITS = (25, 50, 100, 200, 400, 800, 1600, 3200)
"""In milliseconds. A response is counted under the first that it keeps within."""
TIME_BANDS = {str(limit): f"Up to {limit:,} ms" for limit in TIME_LIMITS} | {
    "more": f"Over {TIME_LIMITS[-1]:,} ms"
}


class Result(models.TextChoices):
    GRAMMAR = "grammar", "Answered by grammar"
    MEANING = "meaning", "Answered by meaning"
    TOUCH = "touch", "Answered after a touch"
    ASKED_BACK = "asked_back", "Asked back"
    UNANSWERED = "unanswered", "Not answered"


Counts = list[tuple[str, int]]


def count(site: Site, answer: Answer, seconds: float) -> None:
    if answer.outcome is Outcome.NO_SPEECH:
        return
    now = timezone.localtime(timezone=site.zone)
    band = next((str(limit) for limit in TIME_LIMITS if 1000 * seconds <= limit), "more")
    with transaction.atomic():
        day, _ = DayOfUse.objects.select_for_update().get_or_create(site=site, day=now.date())
        for tally, key in (
            (day.by_hour, now.hour),
            (day.by_result, _result(answer).value),
            (day.by_time, band),
            (day.by_place, answer.place and answer.place.id),
        ):
            if key is not None:
                tally[str(key)] = tally.get(str(key), 0) + 1
        day.save()


def _result(answer: Answer) -> Result:
    if answer.outcome is not Outcome.ANSWER:
        return Result.ASKED_BACK if answer.outcome is Outcome.CLARIFY else Result.UNANSWERED
    if not answer.heard:
        return Result.TOUCH
    return Result.GRAMMAR if answer.stage is Stage.GRAMMAR else Result.MEANING


@dataclass(frozen=True)
class Usage:
    site: Site
    dates: Sequence[dt.date]
    days: Sequence[DayOfUse]

    @classmethod
    def of_last(cls, days: int, site: Site) -> "Usage":
        today = today_at(site)
        dates = [today - dt.timedelta(back) for back in reversed(range(days))]
        return cls(site, dates, list(DayOfUse.objects.filter(site=site, day__gte=dates[0])))

    def by_day(self) -> Counts:
        totals = {one.day: sum(one.by_result.values()) for one in self.days}
        return [(date.isoformat(), totals.get(date, 0)) for date in self.dates]

    def by_hour(self) -> Counts:
        totals = self._summed("by_hour")
        return [(f"{hour:02}:00", totals[str(hour)]) for hour in range(24)]

    def by_result(self) -> Counts:
        totals = self._summed("by_result")
        return [(str(result.label), totals[result.value]) for result in Result]

    def by_time(self) -> Counts:
        totals = self._summed("by_time")
        return [(label, totals[band]) for band, label in TIME_BANDS.items()]

    def by_place(self, most: int | None = None) -> Counts:
        ranked = self._summed("by_place").most_common(most)
        places = Place.objects.only("number", "name").in_bulk([int(pk) for pk, _ in ranked])
        return [(str(places.get(int(pk), "A deleted place")), total) for pk, total in ranked]

    def time_within(self, share: float) -> str:
        """The band of response times that this share of the requests keeps within."""
        labels, totals = zip(*self.by_time(), strict=True)
        reached = zip(labels, accumulate(totals), strict=True)
        return str(next(label for label, so_far in reached if so_far >= share * sum(totals)))

    def rows(self) -> Iterator[tuple[str, str, int]]:
        for measure, counts in (
            ("day", self.by_day()),
            ("hour", self.by_hour()),
            ("result", self.by_result()),
            ("response time", self.by_time()),
            ("destination", self.by_place()),
        ):
            yield from ((measure, label, total) for label, total in counts)

    def _summed(self, field: str) -> Counter[str]:
        totals: Counter[str] = Counter()
        for day in self.days:
            totals.update(getattr(day, field))
        return totals
