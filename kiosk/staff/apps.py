from django.apps import AppConfig


class StaffConfig(AppConfig):
    name = "kiosk.staff"
    verbose_name = "Staff"
