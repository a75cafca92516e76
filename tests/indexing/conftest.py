import pytest

from ssrdesk.library import Library
from tests.helpers import write_photo


@pytest.fixture
def photos(tmp_path):
    for seed, name in enumerate(["a.jpg", "b.jpg", "trip/c.jpg"]):
        write_photo(tmp_path / "photos" / name, seed)
    return tmp_path / "photos"


@pytest.fixture
def fresh(tmp_path, photos):
    """A library that knows the folder but has not indexed it."""
    with Library(tmp_path / "library") as library:
        library.add_folder(photos)
        yield library
