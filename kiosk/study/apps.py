from django.apps import AppConfig


class StudyConfig(AppConfig):
    name = "kiosk.study"
    verbose_name = "Studies"
