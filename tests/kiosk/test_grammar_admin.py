import pytest

from tests.kiosk.clinic import Visitor, build_clinic

WIFI = "grammar local;\npublic <wifi> = what is the wifi password;"


@pytest.fixture
def site(db):
    return build_clinic()


def save(client, site, text, rule=""):
    form = {"site": site.pk, "text": text, "in_use": "on"}
    replies = {"replies-TOTAL_FORMS": 1, "replies-INITIAL_FORMS": 0, "replies-0-rule": rule}
    return client.post(
        "/admin/kiosk/grammar/add/", form | replies | {"replies-0-text": rule and "Guest"}
    )


def test_a_saved_rule_answers_the_next_request(admin_client, site):
    assert save(admin_client, site, WIFI, "wifi").status_code == 302
    assert Visitor(site)("what's the wifi password").reply == "Guest"


@pytest.mark.parametrize(
    ("text", "rule", "message"),
    [
        ("grammar local;\npublic <a> = (x;", "a", "line 2"),
        ("grammar lobby;\n<go> = <nothing>;", "", "is undefined"),
        (WIFI, "wi_fi", "no public rule"),
    ],
)
def test_what_is_broken_cannot_be_saved(admin_client, site, text, rule, message):
    assert message in save(admin_client, site, text, rule).text
    assert not site.grammars.exists()
