from django.apps import AppConfig


class AccessConfig(AppConfig):
    name = "kiosk.access"
    verbose_name = "Access"

    def ready(self) -> None:
        from kiosk.access import checks  # noqa: F401 - Importing them registers them.
