import os
import shutil
import sys
import threading
from pathlib import Path

import pytest
from hypothesis import settings
from PIL import Image

from ssrdesk.errors import UserError
from ssrdesk.gui.system_check import check_system
from ssrdesk.library import Library
from ssrdesk.models import hub
from ssrdesk.photos.samples import sample_paths
from tests.helpers import write_photo
from tests.identity.pictures import Shelf

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ["QT_QPA_PLATFORM"] = "offscreen"
# Models are built once and shared with the user's own ssrdesk, whatever a test does to the home folder.
os.environ["SSRDESK_MODELS"] = str(hub.models_folder())


@pytest.hookimpl(tryfirst=True)
def pytest_configure():
    """Ahead of pytest-qt, which would fail to import Qt with no word of what to install."""
    try:
        check_system()
    except UserError as error:
        raise pytest.UsageError(str(error)) from None


@pytest.fixture(scope="session")
def sample_folder(tmp_path_factory):
    """The photos that scikit-image and scikit-learn ship, and two with a flower beside a cat. Read only."""
    folder = tmp_path_factory.mktemp("samples")
    photos = {name: Image.open(path).convert("RGB") for name, path in sample_paths().items()}
    for name, halves in {"flower-left": ("flower", "cat"), "flower-right": ("cat", "flower")}.items():
        photos[name] = Image.new("RGB", (720, 400))
        for side, half in enumerate(halves):
            width, height = photos[half].size
            middle = (width / 2 - 0.45 * height, 0, width / 2 + 0.45 * height, height)
            photos[name].paste(photos[half].resize((360, 400), box=middle), (360 * side, 0))
    for day, (name, photo) in enumerate(photos.items()):
        photo.save(folder / f"{name}.jpg", quality=90)
        os.utime(folder / f"{name}.jpg", (0, 1_700_000_000 + day * 86400))
    return folder


@pytest.fixture(scope="session")
def indexed_samples(tmp_path_factory, sample_folder):
    folder = tmp_path_factory.mktemp("indexed")
    with Library(folder) as library:
        library.add_folder(sample_folder)
        assert library.indexer().run().model_error is None
    return folder


@pytest.fixture
def library_folder(tmp_path, indexed_samples):
    return Path(shutil.copytree(indexed_samples, tmp_path / "library"))


@pytest.fixture
def library(library_folder):
    with Library(library_folder) as library:
        yield library


@pytest.fixture(scope="session")
def samples_with_words(tmp_path_factory, indexed_samples):
    folder = shutil.copytree(indexed_samples, tmp_path_factory.mktemp("words") / "library")
    with Library(folder) as library:
        library.set_words(True)
        assert library.indexer().run().model_error is None
    return folder


@pytest.fixture
def words_library(tmp_path, samples_with_words):
    with Library(shutil.copytree(samples_with_words, tmp_path / "words-library")) as library:
        yield library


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


@pytest.fixture
def indexed(fresh):
    assert fresh.indexer().run().indexed == 3
    return fresh


@pytest.fixture(autouse=True)
def no_leaked_workers():
    yield
    assert not [thread for thread in threading.enumerate() if thread.name == "ssrdesk-index"]


@pytest.fixture(autouse=True)
def trash(tmp_path_factory, monkeypatch):
    """send2trash reads XDG_DATA_HOME once, on import, so what it made of it is replaced too."""
    if sys.platform != "linux":
        return None
    from send2trash import plat_other

    home = tmp_path_factory.mktemp("data-home")
    monkeypatch.setenv("XDG_DATA_HOME", str(home))
    monkeypatch.setattr(plat_other, "XDG_DATA_HOME", bytes(home))
    monkeypatch.setattr(plat_other, "HOMETRASH_B", bytes(home / "Trash"))
    monkeypatch.setattr(plat_other, "HOMETRASH", str(home / "Trash"))
    return home / "Trash" / "files"


@pytest.fixture
def shelf(tmp_path):
    with Library(tmp_path / "library") as library:
        yield Shelf(library, tmp_path / "pictures")
