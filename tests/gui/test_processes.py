"""The window beside other processes, and as a process of its own."""

import json
import os
import subprocess
import sys
import textwrap
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from ssrdesk.gui.search.chips import IconChip
from ssrdesk.library import Library
from ssrdesk.models import hub
from tests.helpers import command, run, write_photo

WATCHED_WINDOW = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from ssrdesk.cli.main import main
from ssrdesk.gui.window import MainWindow

def watch(window):
{}

def shown(window, _):
    timer = QTimer(window, interval=10)
    timer.timeout.connect(lambda: watch(window))
    timer.start()

MainWindow.showEvent = shown
sys.exit(main())
"""


def run_window(watch, library, *folders, env=None):
    """`watch` is code that looks at `window` again and again."""
    code = WATCHED_WINDOW.format(textwrap.indent(textwrap.dedent(watch), "    "))
    arguments = [sys.executable, "-c", code, "--library", library, *folders]
    return subprocess.run(arguments, capture_output=True, text=True, timeout=120, env=env)


def come_back(user):
    for state in (Qt.ApplicationState.ApplicationInactive, Qt.ApplicationState.ApplicationActive):
        QApplication.instance().applicationStateChanged.emit(state)
    user.wait()


def test_the_window_shows_what_the_command_line_sets(user, library_folder, sample_folder):
    cat = sample_folder / "cat.jpg"
    assert user.browse("Favourites") == []
    assert run(library_folder, "set", cat, "--favourite", "--tag", "pet").returncode == 0
    assert run(library_folder, "teach", "Tom", f"{cat}@0.1,0.1,0.9,0.9").returncode == 0
    come_back(user)
    assert user.shown() == user.browse("Tags", "pet") == ["cat"]
    (chip,) = user.window.findChildren(IconChip)
    come_back(user)
    user.click(chip)
    user.drag(0.1, 0.1, 0.9, 0.9)
    assert user.terms

    assert run(library_folder, "teach", "Tom", "--delete").returncode == 0
    come_back(user)
    assert not user.terms and user.shown() == ["cat"]


def test_a_folder_indexed_on_the_command_line_ends_the_welcome(empty_library, open_app, photos, tmp_path):
    user = open_app(empty_library)
    assert run(tmp_path / "empty-library", "index", photos).returncode == 0
    come_back(user)
    assert user.grid.isVisible() and sorted(user.shown()) == ["a", "b", "c"]


def test_both_index_one_library_at_once(user, library_folder, tmp_path):
    for seed in range(20):
        write_photo(tmp_path / "new" / f"{seed}.jpg", seed)
    user.select("cat")
    with subprocess.Popen(command(library_folder, "index", tmp_path / "new")) as indexing:
        user.qtbot.waitUntil(lambda: len(user.library.folders()) == 2, timeout=120_000)
        user.keys("4")
        come_back(user)
    assert indexing.returncode == 0
    come_back(user)
    assert len(user.shown()) == 31 and QApplication.activeModalWidget() is None
    listed = list(map(json.loads, run(library_folder, "list", "--json").stdout.splitlines()))
    assert len(listed) == 31 and [each["rating"] for each in listed if each["rating"]] == [4]


def test_a_catalog_damaged_while_open_is_one_message(user, library_folder):
    user.library.close()  # so that nothing is read from SQLite's own cache
    with (library_folder / "catalog.sqlite").open("r+b") as catalog:
        catalog.write(b"damage" * 1000)
    user.keys("F5")
    user.wait()
    (box,) = user.window.findChildren(QMessageBox)
    assert "is damaged. Start ssrdesk again" in box.text()


def test_closing_in_the_middle_of_indexing_ends_the_process(tmp_path):
    for seed in range(400):
        write_photo(tmp_path / "many" / f"{seed}.jpg", seed)
    watch = """
    progress = window.workspace.indexing.progress
    if progress and progress.stage.name == "PHOTOS" and 0 < progress.done < progress.total:
        window.close()
    """
    ended = run_window(watch, tmp_path / "library", tmp_path / "many")
    assert ended.returncode == 0 and "Traceback" not in ended.stderr
    with Library(tmp_path / "library") as library:
        assert len(list(library.photos())) == 400


class SlowHub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_response(200)
        self.send_header("X-Repo-Commit", hub.DINO.revision)
        self.send_header("ETag", '"weights"')
        self.send_header("Content-Length", "88000000")
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.server.begun.touch()
        with suppress(ConnectionError):
            while not self.server.ended.wait(0.05):
                self.wfile.write(self.server.drip)

    def log_message(self, *_):
        pass


@pytest.mark.parametrize("drip", [b"", bytes(1000)], ids=["stalled", "slow"])
def test_closing_in_the_middle_of_a_download_ends_the_process(drip, photos, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), SlowHub) as server:
        server.drip, server.begun, server.ended = drip, tmp_path / "begun", Event()
        Thread(target=server.serve_forever, daemon=True).start()
        new_computer = os.environ | {
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "SSRDESK_MODELS": str(tmp_path / "models"),
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HUB_DOWNLOAD_TIMEOUT": "600",
            "NO_PROXY": "*",
        }
        watch = f"if Path({str(server.begun)!r}).exists(): window.close()"
        try:
            ended = run_window(watch, tmp_path / "library", photos, env=new_computer)
        finally:
            server.ended.set()
            server.shutdown()
    assert ended.returncode == 0 and "Traceback" not in ended.stderr


def test_an_unexpected_error_gives_a_dialog_and_a_log_and_the_window_lives_on(tmp_path):
    watch = """
    if not hasattr(window, "is_broken"):
        window.is_broken = True
        window.workspace.errand(lambda: 1 / 0, print)
    elif box := QApplication.activeModalWidget():
        print(box.text(), window.isVisible())
        box.close()
        QTimer.singleShot(0, window.close)
    """
    ended = run_window(watch, tmp_path)
    assert ended.returncode == 0
    assert f"The details are in {tmp_path / 'errors.log'} True" in ended.stdout
    assert "ZeroDivisionError" in (tmp_path / "errors.log").read_text()
