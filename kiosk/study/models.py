"""A study, what it asks people to say, and what they said."""

import secrets

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from building.models import Site, Tracked

MAX_PROMPT_CHARACTERS = 300
USUAL_CONSENT = """\
We are testing how well our lobby kiosk understands people. You will be asked to say some short \
requests, and your voice is recorded only while you hold the button.

We do not ask for your name. Only our staff can hear the recordings, and they use them only to \
measure and improve the kiosk. The words of a request, without your voice, may be taught to the \
kiosk and kept.

Taking part is voluntary. You can withdraw at any time, and your recordings are then deleted."""


def new_key() -> str:
    return secrets.token_urlsafe(18)


class Study(Tracked):
    site = models.ForeignKey(Site, models.CASCADE, related_name="studies")
    name = models.CharField(max_length=200, help_text="Participants see it.")
    consent = models.TextField(default=USUAL_CONSENT, help_text="What participants agree to.")
    is_open = models.BooleanField(
        "open", default=True, help_text="Untick to stop recording. People can still withdraw."
    )
    places = models.PositiveSmallIntegerField(
        "most participants", default=50, validators=[MaxValueValidator(1000)]
    )
    sentences_each = models.PositiveSmallIntegerField(
        "sentences for each participant", default=30, help_text="They come after all the tasks."
    )
    readers = models.PositiveSmallIntegerField(
        "readers for each sentence", default=4, validators=[MinValueValidator(1)]
    )
    key = models.CharField(max_length=24, default=new_key, unique=True, editable=False)

    class Meta:
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        return reverse("study", args=[self.key])


class Kind(models.TextChoices):
    FORMULATION = "formulation", "Task, to put in one's own words"
    GRAMMAR = "grammar", "Sentence of the grammar"
    FEATURE = "feature", "Sentence with a word replaced"
    SEMANTIC = "semantic", "Sentence in other words"


class Prompt(Tracked):
    site_lookup = "study__site_id"

    study = models.ForeignKey(Study, models.CASCADE, related_name="prompts")
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.FORMULATION)
    text = models.CharField(max_length=MAX_PROMPT_CHARACTERS)
    rule = models.CharField(max_length=200, help_text="The rule that should understand it.")

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.text

    @property
    def is_task(self) -> bool:
        return self.kind == Kind.FORMULATION


class Participant(models.Model):
    backed_up = False  # A backup would outlast a withdrawal.

    study = models.ForeignKey(Study, models.CASCADE, related_name="participants")
    key = models.CharField(max_length=24, default=new_key, unique=True, editable=False)
    consented = models.DateTimeField(auto_now_add=True)
    consent = models.TextField("agreed to")

    def __str__(self) -> str:
        return f"Participant {self.pk}"

    @property
    def path(self) -> str:
        return reverse("study-session", args=[self.key])


class Recording(models.Model):
    """The sound is in the row, so that whatever deletes the one deletes the other."""

    backed_up = False

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="recordings")
    prompt = models.ForeignKey(Prompt, models.CASCADE, related_name="recordings")
    wav = models.BinaryField()
    words = models.CharField(
        max_length=MAX_PROMPT_CHARACTERS, blank=True, help_text="What was said."
    )
    taught = models.BooleanField(default=False, editable=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("participant", "prompt"), name="one_recording"),
        )

    def __str__(self) -> str:
        return f"Recording {self.pk}"
