import pytest
from django.contrib.auth.models import User
from django.core.management import call_command

from building.models import Kiosk, Person, Place, Site
from kiosk.web import first_account
from kiosk.web.first_account import first_account_path

pytestmark = pytest.mark.django_db

ACCOUNT = {"username": "ada", "password1": "tall green door", "password2": "tall green door"}


@pytest.fixture
def clinic():
    site = Site.objects.create(name="<b>Clinic</b>", time_zone="Europe/Berlin")
    Kiosk.objects.create(site=site, name="Door", slug="door")
    return site


def test_home_says_so_when_there_is_no_kiosk(client):
    assert "There is no kiosk yet" in client.get("/").text


def test_home_opens_the_only_kiosk(client, clinic):
    assert client.get("/").url == "/kiosk/door/"


def test_home_lists_several_kiosks(client, clinic):
    Kiosk.objects.create(site=clinic, name="Side", slug="side")
    page = client.get("/").text
    assert "/kiosk/door/" in page
    assert "/kiosk/side/" in page


@pytest.mark.parametrize("part", ["", "about.json", "map.json"])
def test_an_unknown_kiosk_is_not_found(client, part):
    assert client.get(f"/kiosk/nowhere/{part}").status_code == 404


def test_the_screen_runs_nothing_but_its_own_files(client, clinic):
    response = client.get("/kiosk/door/")
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "<b>" not in response.text


def test_only_the_demo_is_marked_as_sample_data(client, clinic):
    call_command("load_demo")
    assert "Sample data" in client.get("/kiosk/lobby/").text
    assert "Sample data" not in client.get("/kiosk/door/").text


def test_a_site_with_no_plan_has_an_empty_map(client, clinic):
    assert client.get("/kiosk/door/map.json").json() == {"floors": []}
    assert client.get("/kiosk/door/about.json").json()["here"] is None


def test_examples_come_from_what_the_site_lists(client, clinic):
    lab = Place.objects.create(site=clinic, name="Sleep Lab", number="12", category="Lab")
    Place.objects.create(site=clinic, name="Secret Lab", number="1", category="Lab", listed=False)
    Person.objects.create(site=clinic, name="Ann Hidden", place=lab, listed=False)
    Person.objects.create(site=clinic, name="Bo Lind", place=lab)
    assert client.get("/kiosk/door/about.json").json()["examples"] == [
        "Where’s the Sleep Lab?",
        "I’m looking for Bo Lind",
        "Take me to room 12",
    ]


def test_the_first_account_link_works_once(client):
    link = first_account_path()
    assert client.post(link, ACCOUNT).url == "/admin/"
    assert client.post(link, ACCOUNT | {"username": "eve"}).status_code == 403
    assert User.objects.get().is_superuser
    assert first_account_path() is None


def test_the_first_account_needs_the_printed_link(client):
    for link in ("/first-account/", first_account_path() + "x"):
        assert client.post(link, ACCOUNT).status_code == 403
    assert not User.objects.exists()


def test_the_first_account_link_expires(client, monkeypatch):
    link = first_account_path()
    monkeypatch.setattr(first_account, "LIFETIME", -first_account.LIFETIME)
    assert client.get(link).status_code == 403


def test_the_first_account_needs_a_good_password(client):
    weak = ACCOUNT | {"password1": "password", "password2": "password"}
    assert "too common" in client.post(first_account_path(), weak).text
    assert not User.objects.exists()
