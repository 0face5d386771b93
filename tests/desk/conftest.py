import pytest

from kiosk.answer import Answer
from kiosk.signals import answered
from tests.kiosk.clinic import Visitor, build_clinic


@pytest.fixture
def site(db):
    return build_clinic()


@pytest.fixture
def visit(site):
    """Asks as a new visitor, and announces the answer as the socket does."""

    def ask(request, seconds=0.03):
        answer = Visitor(site)(request)
        answered.send(Answer, site_id=site.pk, answer=answer, seconds=seconds)
        return answer

    return ask
