from importlib import import_module

from django.apps import AppConfig


class DeskConfig(AppConfig):
    name = "kiosk.desk"
    verbose_name = "Front desk"

    def ready(self) -> None:
        import_module("kiosk.desk.recording")
