import pytest

from building.models import Kiosk, Site


@pytest.fixture
def door(db):
    site = Site.objects.create(name="Clinic")
    Kiosk.objects.create(site=site, name="Side", slug="side")
    return Kiosk.objects.create(site=site, name="Door", slug="door")


@pytest.fixture
def campus(settings):
    """The settings of a server with FOYER_HOSTS and FOYER_PUBLIC_URL."""
    settings.NETWORK_HOSTS = ["kiosk.test"]
    settings.PUBLIC_URL = "https://go.test"
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "kiosk.test", "go.test"]
    return settings
