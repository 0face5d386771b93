from django.apps import AppConfig


class ScreenConfig(AppConfig):
    name = "kiosk.screen"
    verbose_name = "Screens"
