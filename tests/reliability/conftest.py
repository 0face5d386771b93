import shutil

import pytest

from tests.reliability.sample import python


@pytest.fixture(scope="package")
def furnished(tmp_path_factory):
    """A data folder to copy, and never to change."""
    data = tmp_path_factory.mktemp("furnished")
    python(data, "sample.furnish()")
    return data


@pytest.fixture
def data(furnished, tmp_path):
    return shutil.copytree(furnished, tmp_path / "data")
