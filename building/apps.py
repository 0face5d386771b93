from django.apps import AppConfig


class BuildingConfig(AppConfig):
    name = "building"
    verbose_name = "Building and directory"
    default_auto_field = "django.db.models.BigAutoField"
