"""What earlier imports wrote, so that the next one can tell staff's corrections from it."""

from django.db import models

from building.models.site import Site


class ImportedRecord(models.Model):
    """Outlives the row that it describes: what staff deleted is not brought back."""

    site = models.ForeignKey(Site, models.CASCADE, related_name="+")
    source = models.TextField(help_text="The building in the file, whatever staff now call it.")
    model = models.CharField(max_length=20)
    key = models.TextField()
    row_id = models.BigIntegerField()
    values = models.JSONField()

    def __str__(self) -> str:
        return f"{self.model} {self.key}"
