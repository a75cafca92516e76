import pytest


@pytest.fixture(autouse=True)
def originals_stay_as_they_were(photos, tmp_path):
    """Wherever a test has moved them."""
    before = {path.name: path.read_bytes() for path in photos.rglob("*.jpg")}
    yield
    assert {path.name: path.read_bytes() for name in before for path in tmp_path.rglob(name)} == before
