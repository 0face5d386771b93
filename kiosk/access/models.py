"""Paired screens, programs' tokens, and when each kiosk was last connected."""

import hashlib
import secrets
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from building.models import Kiosk, Site

SECRET_BYTES = 32
CLAIM_WITHIN = timedelta(minutes=10)


def new_secret() -> str:
    return secrets.token_urlsafe(SECRET_BYTES)


def digest_of(secret: str) -> str:
    """What is stored in a secret's place, so that a copy of the database opens no door."""
    return hashlib.sha256(secret.encode()).hexdigest()


class Pairing(models.Model):
    """Staff confirm a code. The browser that shows it then claims the row with its secret."""

    kiosk = models.ForeignKey(
        Kiosk, models.CASCADE, related_name="pairings", help_text="Where the screen stands."
    )
    code = models.CharField(max_length=20, help_text="As the screen shows it.")
    digest = models.CharField(max_length=64, blank=True, db_index=True, editable=False)
    confirmed_at = models.DateTimeField(default=timezone.now, editable=False)
    confirmed_by = models.CharField(max_length=150, editable=False)

    class Meta:
        ordering = ("kiosk", "-confirmed_at")
        verbose_name = "paired screen"

    def __str__(self) -> str:
        return f"Screen of {self.kiosk}"


class Token(models.Model):
    """Lets a program ask about one site."""

    name = models.CharField(max_length=200, help_text="Who uses it, such as Guide robot.")
    site = models.ForeignKey(Site, models.CASCADE, related_name="tokens")
    kiosk = models.ForeignKey(
        Kiosk,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="tokens",
        help_text="Where routes start when the program gives no position.",
    )
    digest = models.CharField(max_length=64, unique=True, editable=False)
    made_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ("name",)
        verbose_name = "API token"

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if self.kiosk and self.site_id and self.kiosk.site_id != self.site_id:
            raise ValidationError({"kiosk": f"“{self.kiosk}” belongs to another site."})

    def issue(self) -> None:
        """Saves the token under a new `secret`, which only this instance knows."""
        self.secret = f"foyer_{new_secret()}"
        self.digest = digest_of(self.secret)
        self.save()


class Presence(models.Model):
    """Kept apart from Kiosk, where every heartbeat would count as a change by staff."""

    backed_up = False

    kiosk = models.OneToOneField(Kiosk, models.CASCADE, primary_key=True)
    last_seen = models.DateTimeField()

    def __str__(self) -> str:
        return f"Presence of kiosk {self.pk}"
