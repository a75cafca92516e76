import threading

import pytest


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
