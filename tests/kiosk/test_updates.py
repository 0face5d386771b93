import json

import pytest

UPDATES = "/ws/kiosk/lobby/updates/"


@pytest.mark.parametrize(
    "change",
    ["Place.objects.first().save()", "Kiosk.objects.update(name='By the door')"],
    ids=["a place", "a kiosk"],
)
def test_every_open_page_hears_of_a_change_by_another_process(server, change):
    with server.socket(UPDATES) as one, server.socket(UPDATES) as other:
        server.change(change)
        for page in (one, other):
            assert json.loads(page.recv(timeout=30)) == {"type": "changed"}


def test_nothing_is_said_while_nothing_changes(server):
    with server.socket(UPDATES) as page:
        page.send("not even this")
        with pytest.raises(TimeoutError):
            page.recv(timeout=1.2)
