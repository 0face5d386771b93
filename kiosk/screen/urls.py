from django.urls import path

from kiosk.screen import phone
from kiosk.web import pages

urlpatterns = [
    path("kiosk/<slug:slug>/directory.json", pages.directory, name="kiosk-directory"),
    path("kiosk/<slug:slug>/search.json", pages.results, name="kiosk-search"),
    path("kiosk/<slug:slug>/say/<slug:name>.json", pages.say, name="kiosk-say"),
    path("kiosk/<slug:slug>/logo.png", pages.logo, name="kiosk-logo"),
    path("kiosk/<slug:slug>/pictures/<int:floor_id>", pages.picture, name="kiosk-picture"),
    path("kiosk/<slug:slug>/codes/<token>.svg", phone.code, name="kiosk-code"),
    path("route/<token>/", phone.page, name="route"),
    path("route/<token>/logo.png", phone.logo, name="route-logo"),
    path("route/<token>/pictures/<int:floor_id>", phone.picture, name="route-picture"),
]
