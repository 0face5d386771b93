"""Who changed what. django-reversion keeps the rows' versions; these say which led to which."""

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.utils import timezone
from reversion.models import Version


class Change(models.Model):
    """Everything that one press of a button did."""

    made = models.DateTimeField(default=timezone.now)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    who = models.CharField(max_length=150, help_text="Outlives the account.")
    summary = models.TextField("what")

    class Meta:
        ordering = ("-pk",)
        default_permissions = ("view",)

    def __str__(self) -> str:
        return self.summary


class Action(models.TextChoices):
    ADD = "add", "Added"
    CHANGE = "change", "Changed"
    DELETE = "delete", "Deleted"


class ChangedRow(models.Model):
    change = models.ForeignKey(Change, models.CASCADE, related_name="rows")
    action = models.CharField(max_length=6, choices=Action)
    content_type = models.ForeignKey(ContentType, models.CASCADE, related_name="+")
    object_id = models.CharField(max_length=191)
    name = models.TextField()
    before = models.ForeignKey(Version, models.CASCADE, null=True, related_name="+")
    after = models.ForeignKey(Version, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ("pk",)
        default_permissions = ()
        indexes = (models.Index(fields=("content_type", "object_id")),)

    def __str__(self) -> str:
        return f"{self.kind.name} “{self.name}”"

    @property
    def kind(self) -> ContentType:
        """From Django's cache, with no query."""
        return ContentType.objects.get_for_id(self.content_type_id)
