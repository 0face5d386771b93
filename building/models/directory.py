"""What visitors ask for: places with their hours, people and events."""

import calendar
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from building.models.base import Tracked, check_order, check_point
from building.models.plan import Space
from building.models.site import Floor, Site
from building.revisions import Subject


class Entry(Tracked):
    aliases = models.TextField("other names", blank=True, help_text="One on each line.")
    sounds_like = models.TextField(
        blank=True, help_text="For a name that is not said as it is spelt. One on each line."
    )
    listed = models.BooleanField(default=True, help_text="Untick to hide it from visitors.")
    # What a list last said about it, so that the next import can tell staff's corrections.
    imported = models.JSONField(default=dict, editable=False)

    class Meta:
        abstract = True


class Place(Entry):
    subjects = (Subject.NAMES, Subject.PLAN)

    site = models.ForeignKey(Site, models.CASCADE, related_name="places")
    name = models.CharField(max_length=200, blank=True)
    number = models.CharField("room number", max_length=50, blank=True)
    floor = models.ForeignKey(Floor, models.SET_NULL, null=True, blank=True, related_name="places")
    category = models.CharField(
        max_length=100, blank=True, help_text="In plain words: Restroom, Cafe, Office."
    )
    description = models.TextField(blank=True)
    accessible = models.BooleanField(
        default=True, help_text="Untick if a wheelchair user cannot use it."
    )
    space = models.ForeignKey(
        Space,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="places",
        help_text="Its room on the plan. Or give a pin's x and y.",
    )
    x = models.FloatField(null=True, blank=True)
    y = models.FloatField(null=True, blank=True)

    class Meta:
        ordering = ("number", "name")

    def __str__(self) -> str:
        return " ".join(dict.fromkeys(filter(None, (self.number, self.name))))

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.space and self.floor_id is None:
            self.floor_id = self.space.floor_id
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        if not (self.name or self.number):
            raise ValidationError("Give a name, a room number or both.")
        if self.space and self.floor_id not in (None, self.space.floor_id):
            raise ValidationError({"space": "This space is on another floor than the place."})
        check_point(self.x, self.y, self.space.floor_id if self.space else self.floor_id)


class OpeningHours(Tracked):
    subjects = (Subject.NAMES,)
    site_lookup = "place__site_id"

    place = models.ForeignKey(Place, models.CASCADE, related_name="hours")
    weekday = models.PositiveSmallIntegerField(choices=list(enumerate(calendar.day_name)))
    opens = models.TimeField()
    closes = models.TimeField(help_text="May be after midnight. 00:00 to 00:00 is all day.")

    class Meta:
        ordering = ("weekday", "opens")
        verbose_name_plural = verbose_name = "opening hours"

    def __str__(self) -> str:
        return f"{self.get_weekday_display()} {self.opens:%H:%M} to {self.closes:%H:%M}"


class Person(Entry):
    subjects = (Subject.NAMES,)

    site = models.ForeignKey(Site, models.CASCADE, related_name="people")
    name = models.CharField(max_length=200)
    title = models.CharField("title or role", max_length=200, blank=True)
    place = models.ForeignKey(Place, models.SET_NULL, null=True, blank=True, related_name="people")

    class Meta:
        ordering = ("name",)
        verbose_name_plural = "people"

    def __str__(self) -> str:
        return self.name


class Event(Tracked):
    subjects = (Subject.NAMES,)

    site = models.ForeignKey(Site, models.CASCADE, related_name="events")
    name = models.CharField(max_length=200)
    place = models.ForeignKey(Place, models.SET_NULL, null=True, blank=True, related_name="events")
    starts = models.DateTimeField()
    ends = models.DateTimeField()

    class Meta:
        ordering = ("starts",)

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        super().clean()
        check_order(self.starts, self.ends)
