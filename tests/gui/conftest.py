import shutil
import threading

import pytest
from PIL import ExifTags, Image

LISBON, INNSBRUCK = ("N", (38, 43, 0), "W", (9, 8, 0)), ("N", (47, 16, 0), "E", (11, 24, 0))
TRIPS = {
    "lisbon/cat": ("2025:07:10 12:00:00", LISBON),
    "lisbon/coffee": ("2025:08:02 09:30:00", LISBON),
    "lisbon/pagoda": ("2023:05:01 18:00:00", LISBON),
    "alps/rocket": ("2025:02:14 11:00:00", INNSBRUCK),
    "alps/astronaut": ("2024:12:31 23:30:00", None),
}


@pytest.fixture
def open_app(qtbot, tmp_path):
    """Opens a window on a library, and fails the test if one of its threads outlives it."""
    from ssrdesk.gui.settings import Settings
    from ssrdesk.gui.window import MainWindow
    from tests.gui.user import User

    windows = []

    def open_app(library):
        window = MainWindow(library, Settings(tmp_path / "window.ini"))
        windows.append(window)
        qtbot.addWidget(window)
        window.resize(1280, 720)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        user = User(qtbot, window)
        user.wait()
        return user

    yield open_app
    assert all(window.workspace.shut_down(60) for window in windows)
    assert not [thread.name for thread in threading.enumerate() if thread.name.startswith("ssrdesk")]


@pytest.fixture
def user(library, open_app):
    return open_app(library)


@pytest.fixture
def empty_library(tmp_path):
    from ssrdesk.library import Library

    with Library(tmp_path / "empty-library") as library:
        yield library


@pytest.fixture
def pictures(sample_folder, tmp_path):
    """Dated and placed photos that a test may change. One was imported twice."""
    folder = tmp_path / "pictures"
    for name, (taken, position) in TRIPS.items():
        path, exif = folder / f"{name}.jpg", Image.Exif()
        exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = taken
        if position:
            exif.get_ifd(ExifTags.IFD.GPSInfo).update(enumerate(position, 1))
        path.parent.mkdir(parents=True, exist_ok=True)
        with Image.open(sample_folder / path.name) as image:
            image.save(path, exif=exif)
    (folder / "again").mkdir()
    shutil.copy(folder / "alps/rocket.jpg", folder / "again/rocket-copy.jpg")
    return folder


@pytest.fixture
def traveller(empty_library, pictures, open_app):
    empty_library.add_folder(pictures)
    return open_app(empty_library)
