import pytest
from django.contrib.auth.models import Group, User
from django.test import Client

from building.demo import load_demo


@pytest.fixture
def site(db):
    return load_demo()


@pytest.fixture
def signed_in(db):
    def sign_in(role):
        client = Client()
        client.user = User.objects.create(username=role.name.split()[0].lower(), is_staff=True)
        client.user.groups.add(Group.objects.get(name=role.name))
        client.force_login(client.user)
        return client

    return sign_in
