from django.urls import path

from kiosk.access import api, health, views

urlpatterns = [
    path("api/ask", api.ask, name="api-ask"),
    path("healthz", health.healthz, name="healthz"),
    path("pairing.json", views.pairing_status, name="pairing-status"),
]
