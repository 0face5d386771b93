from datetime import UTC, datetime

import pytest
from django.contrib import admin
from django.urls import reverse

from building.demo import load_demo
from building.loaders.directory import load_directory
from building.models import Place, Site
from tests.building.maps import WING, geojson, upload

IMPORT = "/admin/building/site/import/"
MODELS = [model for model in admin.site._registry if model._meta.app_label == "building"]


@pytest.fixture
def site(db):
    return load_demo()


def url(model, page, *args):
    return reverse(f"admin:building_{model._meta.model_name}_{page}", args=args)


def test_every_page_opens_in_a_few_queries(site, admin_client, django_assert_max_num_queries):
    place, other = site.places.all()[:2]
    site.closures.create(place=place, door=place.floor.doors.first())
    site.moves.create(place=place, to_place=other)
    for model in MODELS:
        pages = [url(model, "changelist"), url(model, "changelist") + "?q=a", url(model, "add")]
        if row := model.objects.first():
            pages.append(url(model, "change", row.pk))
            assert admin_client.get(url(model, "delete", row.pk)).status_code == 200
        for page in pages:
            with django_assert_max_num_queries(25):
                assert admin_client.get(page).status_code == 200


def test_times_are_entered_and_shown_in_the_sites_zone(site, admin_client):
    Site.objects.update(time_zone="America/New_York")
    form = {"site": site.pk, "place": site.places.first().pk}
    form |= {
        "starts_0": "2030-03-09",
        "starts_1": "09:00",
        "ends_0": "2030-03-11",
        "ends_1": "09:00",
    }
    admin_client.post("/admin/building/closure/add/", form)
    closure = site.closures.get()
    assert closure.starts == datetime(2030, 3, 9, 14, tzinfo=UTC)
    assert closure.ends == datetime(2030, 3, 11, 13, tzinfo=UTC)
    assert "11 Mar 2030, 09:00" in admin_client.get("/admin/building/closure/").text
    assert 'value="09:00:00"' in admin_client.get(url(closure, "change", closure.pk)).text


def test_places_are_hidden_in_bulk(site, admin_client):
    chosen = list(site.places.values_list("pk", flat=True))
    admin_client.post(url(Place, "changelist"), {"action": "unlist", "_selected_action": chosen})
    assert load_directory(site.pk).places == ()


def test_the_demo_is_removed_in_one_action(site, admin_client):
    Site.objects.create(name="Ours")
    admin_client.post(reverse("admin:building_remove_demo"))
    assert [site.name for site in Site.objects.all()] == ["Ours"]


def test_imports_a_building(admin_client):
    page = admin_client.post(IMPORT, {"file": geojson(*WING), "new_site": "Campus"})
    assert "Imported" in page.text
    assert Site.objects.get().places.count() == 2


def test_a_preview_or_a_bad_file_changes_nothing(admin_client):
    preview = admin_client.post(IMPORT, {"file": geojson(*WING), "new_site": "A", "dry_run": "on"})
    refusal = admin_client.post(IMPORT, {"file": upload(b"%PDF-"), "new_site": "A"})
    assert "Nothing has changed" in preview.text
    assert "is a PDF" in refusal.text
    assert not Site.objects.exists()


def test_the_check_page_gives_reasons_and_keeps_names_as_text(site, admin_client):
    site.places.create(name="<script>Annex</script>")
    page = admin_client.get(url(Site, "check", site.pk)).text
    assert "no space or pin" in page
    assert "<script>Annex" not in page


def test_staff_without_permission_are_kept_out(site, client, django_user_model):
    client.force_login(django_user_model.objects.create(username="temp", is_staff=True))
    floor_map = reverse("admin:building_floor_map", args=[site.floors.first().pk])
    for page in (IMPORT, url(Site, "check", site.pk), floor_map):
        assert client.get(page).status_code == 403
    assert client.post(reverse("admin:building_remove_demo")).status_code == 403
