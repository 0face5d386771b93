from django.apps import AppConfig


class DeskConfig(AppConfig):
    name = "kiosk.desk"
    verbose_name = "Front desk"
