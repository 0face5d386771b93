"""The picture of a floor that staff trace, and that visitors see under their route."""

from django.db import models

from building.models.base import Tracked
from building.models.site import Floor
from building.revisions import Subject


class FloorPicture(Tracked):
    """The uploaded file is not kept: `sheet` is a rendering of its page, seen by staff only.

    Pictures that were replaced stay on disk, so that the history can bring them back.
    """

    subjects = (Subject.PLAN,)
    site_lookup = "floor__site_id"

    floor = models.OneToOneField(Floor, models.CASCADE, related_name="picture")
    sheet = models.FileField(upload_to="plans")
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    labels = models.JSONField(default=list, help_text="[text, x, y] in the sheet's pixels.")
    # These are blank until staff have cropped the sheet and given its scale.
    fit = models.JSONField(null=True, blank=True)
    cropped = models.FileField(upload_to="plans", blank=True)
    bounds = models.JSONField(null=True, blank=True, help_text="West, south, east and north.")

    def __str__(self) -> str:
        return f"Picture of {self.floor}"
