from django.apps import AppConfig


class TimetableConfig(AppConfig):
    name = "building.timetable"
    verbose_name = "Holidays and calendars"
