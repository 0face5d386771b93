from django.apps import AppConfig


class BackupsConfig(AppConfig):
    name = "kiosk.backups"
    verbose_name = "Backups"
