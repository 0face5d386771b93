from django.apps import AppConfig
from django.conf import settings

from building.revisions import site_changed
from kiosk.screen.hints import send_hint


class ScreenConfig(AppConfig):
    name = "kiosk.screen"
    verbose_name = "Screens"

    def ready(self) -> None:
        if settings.REDIS_URL:
            site_changed.connect(send_hint)
