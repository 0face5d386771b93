from django.urls import path

from kiosk.study import views

urlpatterns = [
    path("study/<slug:key>/", views.consent, name="study"),
    path("study/you/<slug:key>/", views.session, name="study-session"),
    path("study/you/<slug:key>/<int:prompt_id>/", views.record, name="study-record"),
    path("study/you/<slug:key>/withdraw/", views.withdraw, name="study-withdraw"),
]
