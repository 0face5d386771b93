"""Passing changes. They raise no revision, because every request reads them afresh."""

from datetime import datetime
from typing import Self

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from building.models.base import Tracked, check_order
from building.models.directory import Place
from building.models.plan import Connector, Door, Link, Space
from building.models.site import Site


class Temporary(Tracked):
    site = models.ForeignKey(Site, models.CASCADE, related_name="%(class)ss")
    starts = models.DateTimeField("from", default=timezone.now)
    ends = models.DateTimeField(
        "until", null=True, blank=True, help_text="Blank for until further notice."
    )

    class Meta:
        abstract = True
        ordering = ("-starts",)

    @classmethod
    def not_over(cls, site_id: int, now: datetime) -> models.QuerySet[Self]:
        return cls._default_manager.filter(
            models.Q(ends=None) | models.Q(ends__gt=now), site_id=site_id
        ).order_by("pk")

    def clean(self) -> None:
        super().clean()
        check_order(self.starts, self.ends)


class Closure(Temporary):
    place = models.ForeignKey(Place, models.CASCADE, null=True, blank=True)
    space = models.ForeignKey(
        Space, models.CASCADE, null=True, blank=True, verbose_name="corridor or other space"
    )
    door = models.ForeignKey(Door, models.CASCADE, null=True, blank=True)
    connector = models.ForeignKey(
        Connector, models.CASCADE, null=True, blank=True, verbose_name="lift or staircase"
    )
    link = models.ForeignKey(Link, models.CASCADE, null=True, blank=True)
    reason = models.CharField(
        max_length=200, blank=True, help_text="Visitors are told this: cleaning, repairs."
    )

    def __str__(self) -> str:
        return ", ".join(map(str, self.targets))

    @property
    def targets(self) -> list[Tracked]:
        chosen = (self.place, self.space, self.door, self.connector, self.link)
        return [target for target in chosen if target]

    def clean(self) -> None:
        super().clean()
        if not self.targets:
            raise ValidationError("Choose what is closed.")


class Move(Temporary):
    place = models.ForeignKey(Place, models.CASCADE, related_name="moves")
    to_place = models.ForeignKey(Place, models.CASCADE, related_name="+", verbose_name="moved to")

    def __str__(self) -> str:
        return f"{self.place} to {self.to_place}"

    def clean(self) -> None:
        super().clean()
        if self.place_id and self.place_id == self.to_place_id:
            raise ValidationError({"to_place": "Choose another room than the place's own."})
