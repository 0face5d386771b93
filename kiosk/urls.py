from django.contrib import admin
from django.urls import path

from kiosk.voice.views import speech

admin.site.site_header = admin.site.site_title = "Foyer"

urlpatterns = [
    path("admin/", admin.site.urls),
    path("speech/<token>.wav", speech, name="speech"),
]
