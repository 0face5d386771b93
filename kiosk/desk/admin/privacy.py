from django.contrib import admin

from building.admin.base import TrackedAdmin
from kiosk.desk.models import Privacy


@admin.register(Privacy)
class PrivacyAdmin(TrackedAdmin[Privacy]):
    list_display = ("site", "keeps_missed_requests")
    related = ("site",)
