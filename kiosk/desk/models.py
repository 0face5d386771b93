"""What the kiosk remembers of its visitors: counts, and for a while the words that it missed."""

from typing import Any

from django.db import models

from building.models import Place, Site, Tracked


class MissedRequest(models.Model):
    """One wording on one day. It is not Tracked, so it has no history."""

    backed_up = False

    site = models.ForeignKey(Site, models.CASCADE, related_name="+")
    day = models.DateField(db_index=True)
    text = models.TextField()
    count = models.PositiveIntegerField(default=1)
    outcome = models.CharField(max_length=20)
    group = models.UUIDField(db_index=True)
    """Shared by requests that mean much the same."""
    vector = models.BinaryField()
    name = models.CharField(max_length=200, blank=True)
    """The words in it that seem to name a place."""
    likely_rule = models.CharField(max_length=200, blank=True)
    likely_place = models.ForeignKey(Place, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        """Without the words, since logs and the admin's own history keep this."""
        return f"A request missed on {self.day}"


class DayOfUse(models.Model):
    """Each field counts the day's requests another way, so that none can be pieced together."""

    site = models.ForeignKey(Site, models.CASCADE, related_name="+")
    day = models.DateField()
    by_hour = models.JSONField(default=dict)
    by_result = models.JSONField(default=dict)
    by_place = models.JSONField(default=dict)
    by_time = models.JSONField(default=dict)

    class Meta:
        verbose_name = "day of use"
        verbose_name_plural = "usage"
        constraints = (models.UniqueConstraint(fields=("site", "day"), name="one_day_of_use"),)

    def __str__(self) -> str:
        return f"Usage on {self.day}"


class Privacy(Tracked):
    site = models.OneToOneField(Site, models.CASCADE, related_name="privacy")
    keeps_missed_requests = models.BooleanField(
        "keep the words of missed requests",
        default=True,
        help_text="For 30 days, with the names of people who are not in the directory masked. "
        "Unticking this deletes those kept so far. Usage is only ever counted.",
    )

    class Meta:
        verbose_name = "privacy setting"

    def __str__(self) -> str:
        return f"Privacy at {self.site}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        if not self.keeps_missed_requests:
            MissedRequest.objects.filter(site_id=self.site_id).delete()
