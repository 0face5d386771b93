from collections.abc import Iterator
from pathlib import Path

import pytest

from tests.server import Server, serving

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def shared() -> Path:
    """Real recordings, grammars and buildings, which are too large for the repository."""
    if not SHARED_DATA.is_dir():
        pytest.skip("needs the data sets in ../shared/data")
    return SHARED_DATA


@pytest.fixture(scope="session")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    """One real server with the demo. Tests share it, so they must not spoil it for others."""
    with serving(tmp_path_factory.mktemp("server")) as running:
        yield running
