from django.db import models


class Download(models.Model):
    """Who took a backup away. It holds every site's data and the staff's password hashes."""

    moment = models.DateTimeField("when", auto_now_add=True)
    username = models.CharField("by", max_length=150)
    file_name = models.CharField("file", max_length=100)

    class Meta:
        ordering = ("-moment",)
        default_permissions = ()  # No group can be given this.
        verbose_name = "download"
        verbose_name_plural = "backups"

    def __str__(self) -> str:
        return self.file_name
