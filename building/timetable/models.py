"""Holidays, calendars, and which events each calendar brought."""

from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db import models

from building.hours import LONGEST_HOLIDAY_DAYS, SpecialDays
from building.models import Event, Place, Site, Tracked
from building.revisions import Subject


class Holiday(Tracked):
    subjects = (Subject.NAMES,)

    site = models.ForeignKey(Site, models.CASCADE, related_name="holidays")
    name = models.CharField(max_length=200, help_text="Visitors are told this: New Year’s Day.")
    first_day = models.DateField()
    last_day = models.DateField(null=True, blank=True, help_text="Blank for a single day.")
    yearly = models.BooleanField("on the same dates every year", default=False)
    place = models.ForeignKey(
        Place,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="holidays",
        help_text="Blank for every place that has opening hours, except those that never close.",
    )
    opens = models.TimeField(null=True, blank=True, help_text="Blank for closed all day.")
    closes = models.TimeField(null=True, blank=True)

    class Meta:
        ordering = ("-first_day",)

    def __str__(self) -> str:
        return self.name

    @property
    def days(self) -> SpecialDays:
        times = None if self.opens is None or self.closes is None else (self.opens, self.closes)
        last = self.last_day or self.first_day
        return SpecialDays(
            self.name, self.first_day, last, self.yearly, times, site_wide=self.place_id is None
        )

    def clean(self) -> None:
        super().clean()
        if self.place and not self.place.hours.exists():
            raise ValidationError({"place": "Give this place its usual opening hours first."})
        if (self.opens is None) != (self.closes is None):
            raise ValidationError("Give both times, or neither for closed all day.")
        if self.first_day and self.last_day:
            if self.last_day < self.first_day:
                raise ValidationError({"last_day": "The last day cannot be before the first."})
            if (self.last_day - self.first_day).days >= LONGEST_HOLIDAY_DAYS:
                raise ValidationError({"last_day": "For more than a year, add a closure instead."})


class Feed(Tracked):
    """A calendar that is fetched from `url` or, with none, was uploaded."""

    subjects = (Subject.NAMES,)

    site = models.ForeignKey(Site, models.CASCADE, related_name="feeds")
    name = models.CharField(max_length=200, help_text="Seen by staff only.")
    url = models.CharField(
        "address",
        max_length=2000,
        blank=True,
        validators=[URLValidator(["https", "http", "webcal", "webcals"])],
        help_text="Outlook’s ICS link, or Google’s address in iCal format.",
    )
    place = models.ForeignKey(
        Place,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name="usual room",
        help_text="For events that name no location, as in a room’s own calendar.",
    )
    rooms_only = models.BooleanField(
        "leave out events that are not in a room here",
        default=False,
        help_text="For a calendar that also has events online or in other buildings.",
    )
    # Holds nothing private. It is kept so that repeating events go on with no new file.
    public_copy = models.TextField(blank=True, editable=False)
    notes = models.TextField(blank=True, editable=False)
    last_attempt = models.DateTimeField(null=True, editable=False)
    last_success = models.DateTimeField(null=True, editable=False)
    last_error = models.TextField(blank=True, editable=False)

    class Meta:
        ordering = ("name",)
        verbose_name = "calendar"

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.last_attempt = None  # Any change makes it due.
        super().save(*args, **kwargs)


def cascade_with_events(collector: Any, field: Any, ties: Any, using: str) -> None:
    """A calendar's events go with it."""
    models.CASCADE(collector, field, ties, using)
    events = Event.objects.filter(pk__in=ties.values("event"))
    collector.collect(events, source=field.remote_field.model, nullable=True)


class FeedEvent(Tracked):
    """Ties an event to the calendar that it came from."""

    site_lookup = "feed__site_id"

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="origin")
    feed = models.ForeignKey(Feed, cascade_with_events, related_name="ties")

    class Meta:
        verbose_name = "calendar entry"
        verbose_name_plural = "calendar entries"

    def __str__(self) -> str:
        return f"Event #{self.pk} of calendar #{self.feed_id}"
