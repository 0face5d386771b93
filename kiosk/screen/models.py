"""What staff decide about a site's screens: how they look, and what they announce."""

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models

from building.models import Site, Tracked
from building.models.changes import Temporary

USUAL_COLOUR = "#0b5fd6"


class Look(Tracked):
    site = models.OneToOneField(Site, models.CASCADE, related_name="look")
    colour = models.CharField(
        max_length=7,
        default=USUAL_COLOUR,
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", "Give a colour such as #0b5fd6.")],
        help_text="For the welcome panel and buttons. A pale one is darkened until it can be read.",
    )
    logo = models.FileField(upload_to="logos", blank=True)

    class Meta:
        verbose_name = "logo and colour"
        verbose_name_plural = "logos and colours"

    def __str__(self) -> str:
        return f"Logo and colour of {self.site}"


class Notice(Temporary):
    class Kind(models.TextChoices):
        """From the mildest to the gravest."""

        NOTICE = "notice", "Notice: a strip at the top of the screen"
        EMERGENCY = "emergency", "Emergency: a red banner, read aloud; routes go on"
        EVACUATION = "evacuation", "Evacuation: fills the screen, read aloud; no routes are given"

    kind = models.CharField(max_length=20, choices=Kind, default=Kind.NOTICE)
    message = models.TextField(
        max_length=400,
        blank=True,
        help_text="For an evacuation, blank tells visitors to leave by the nearest exit.",
    )

    def __str__(self) -> str:
        return self.message or self.kind.capitalize()

    def clean(self) -> None:
        super().clean()
        if not self.message.strip() and self.kind != self.Kind.EVACUATION:
            raise ValidationError({"message": "Say what visitors should know."})
