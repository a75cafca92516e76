import shutil
import subprocess
import sys
import threading

import pytest
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtGui import QDesktopServices, QDrag
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit

from ssrdesk.gui import drops
from ssrdesk.gui.controllers import file_manager
from ssrdesk.library import Edit
from ssrdesk.organise import export as files
from tests.gui.user import LEFT, NO_KEYS

trashes = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the trash cannot be redirected")


def export(user, folder, size):
    user.keys("Ctrl+Shift+E")
    form = user.dialog()
    form.findChild(QLineEdit).setText(str(folder))
    form.findChild(QComboBox).setCurrentIndex(size)
    return form


def test_export_resizes_never_overwrites_and_lists_failures(traveller, pictures, tmp_path):
    user, out = traveller, tmp_path / "out"
    user.select("coffee", "cat")
    export(user, out, 4)
    user.answer("Export")
    with Image.open(out / "coffee.jpg") as small:
        assert small.size == (480, 320)
    (pictures / "lisbon/cat.jpg").write_text("no longer a photo")
    export(user, out, 4)
    user.answer("Export")
    assert sorted(each.name for each in out.iterdir()) == ["cat.jpg", "coffee (2).jpg", "coffee.jpg"]
    assert "1 photo could not be exported" in user.dialog().text()


def test_a_long_export_can_be_stopped(traveller, tmp_path, monkeypatch):
    user, begun, may_go, picture = traveller, threading.Event(), threading.Event(), files.picture
    monkeypatch.setattr(files, "picture", lambda *given: (begun.set(), may_go.wait(60), picture(*given))[-1])
    user.keys("Ctrl+A")
    user.click(export(user, tmp_path / "out", 4).confirm)
    user.qtbot.waitUntil(lambda: begun.is_set() and user.window.status.stop.isVisible(), timeout=60_000)
    user.press("stop_files")
    may_go.set()
    user.wait()
    assert len(list((tmp_path / "out").iterdir())) == 1
    assert user.window.status.news.text() == "Stopped after 1 of 6"


def test_other_programs_get_the_file(traveller, pictures, monkeypatch):
    user, cat, opened, dragged = traveller, pictures / "lisbon/cat.jpg", [], []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: not opened.append(url.toLocalFile()))
    monkeypatch.setattr(file_manager, "select", lambda path, parent, unanswered: unanswered())
    monkeypatch.setattr(QDrag, "exec", lambda drag, _: dragged.extend(drops.photo_files(drag.mimeData())))
    monkeypatch.setattr(QApplication, "mouseButtons", lambda: LEFT)
    user.click_photo("cat")
    user.keys("Ctrl+Return", "Ctrl+Shift+O", "Ctrl+C")
    middle = user.thumbnail("cat")
    QTest.mousePress(user.grid.viewport(), LEFT, NO_KEYS, middle)
    QTest.mouseMove(user.grid.viewport(), middle + QPoint(40, 0))
    user.wait()
    QTest.mouseRelease(user.grid.viewport(), LEFT, NO_KEYS, middle)
    assert opened == [str(cat), str(cat.parent)]
    assert drops.photo_files(QApplication.clipboard().mimeData()) == dragged == [cat]
    QApplication.clipboard().clear()


@pytest.mark.skipif(not shutil.which("dbus-run-session"), reason="there is no D-Bus")
def test_a_file_manager_is_asked_to_select_the_file(tmp_path):
    code = """
import sys
from pathlib import Path
from PySide6.QtCore import ClassInfo, QCoreApplication, QObject, Slot
from PySide6.QtDBus import QDBusConnection
from ssrdesk.gui.controllers.file_manager import select

@ClassInfo({"D-Bus Interface": "org.freedesktop.FileManager1"})
class FileManager(QObject):
    @Slot("QStringList", str)
    def ShowItems(self, uris, _):
        print(*uris)
        application.quit()

application, manager = QCoreApplication(), FileManager()
bus = QDBusConnection.connectToBus(QDBusConnection.BusType.SessionBus, "file manager")
bus.registerObject("/org/freedesktop/FileManager1", manager, QDBusConnection.RegisterOption.ExportAllSlots)

def install():
    print("unanswered")
    assert bus.registerService("org.freedesktop.FileManager1")
    select(Path(sys.argv[1]), manager, application.quit)

select(Path(sys.argv[1]), manager, install)
application.exec()
"""
    photo = tmp_path / "a cat #1.jpg"
    (config := tmp_path / "bus.conf").write_text(  # with no services, so that no real file manager starts
        "<busconfig><listen>unix:tmpdir=/tmp</listen><policy context='default'>"
        "<allow own='*'/><allow send_destination='*'/><allow receive_sender='*'/></policy></busconfig>"
    )
    on_a_bus_of_its_own = ["dbus-run-session", f"--config-file={config}", sys.executable, "-c", code, photo]
    printed = subprocess.check_output(on_a_bus_of_its_own, text=True, timeout=120)
    assert printed.split() == ["unanswered", photo.as_uri()]


@trashes
def test_the_trash_asks_first_and_the_viewer_moves_on(traveller, pictures, trash):
    user = traveller
    user.open_photo("coffee")
    for answer, is_there in (("Cancel", True), ("Move to Trash", False)):
        user.keys("Del")
        user.answer(answer)
        assert (pictures / "lisbon/coffee.jpg").exists() == is_there
    assert (trash / "coffee.jpg").exists() and "coffee" not in user.shown()
    assert (user.window.viewer.header.name.text(), user.window.viewer.header.position.text()) == (
        "cat.jpg",
        "1 of 5",
    )


@trashes
def test_extra_copies_are_found_and_the_marked_one_is_kept(traveller, trash):
    user, bar = traveller, traveller.window.results.view_bars["duplicates"]
    assert user.browse("Duplicates") == ["rocket", "rocket-copy"]
    user.click(bar.extras)
    user.wait()
    (extra,) = user.selected()
    user.keys("5")
    user.wait()
    user.click(bar.extras)
    user.wait()
    (other,) = user.selected()
    assert other != extra
    user.click(bar.trash)
    user.answer("Move to Trash")
    assert [each.stem for each in trash.iterdir()] == [other]
    assert user.window.results.notice.title.text() == "No duplicates"
    assert len(user.browse("All photos")) == 5


def test_copies_collapse_in_the_results(traveller):
    traveller.keys("G")
    assert len(traveller.shown()) == 5 and list(traveller.photos.results.collapsed.values()) == [1]


@trashes
def test_the_choice_among_copies_is_explained_and_checked_at_the_last_moment(traveller, pictures, trash):
    user, bar = traveller, traveller.window.results.view_bars["duplicates"]
    user.library.edit([user.photo("rocket-copy").id], Edit(rating=4))
    user.browse("Duplicates")
    user.click(bar.extras)
    user.wait()
    assert (user.selected(), bar.message.text()[:22]) == (["rocket"], "Selected 1 extra copy.")
    explanation = user.workspace.review.explanation(user.photos.groups[0])
    assert explanation == "Keeping again/rocket-copy.jpg: it has 4 stars"
    user.workspace.indexing.stop()  # or it would notice in time
    (pictures / "again/rocket-copy.jpg").unlink()
    user.click(bar.trash)
    user.answer("Move to Trash")
    assert "was to stay is no longer there" in user.dialog().text()
    assert (pictures / "alps/rocket.jpg").exists()


def test_stars_follow_a_slow_move_with_the_window_open(traveller, pictures):
    user = traveller
    user.click_photo("cat")
    user.keys("5")
    shutil.copy(pictures / "lisbon/cat.jpg", pictures / "alps/moved.jpg")
    user.qtbot.waitUntil(lambda: "moved" in user.shown(), timeout=60_000)
    (pictures / "lisbon/cat.jpg").unlink()
    user.qtbot.waitUntil(lambda: "cat" not in user.shown(), timeout=60_000)
    assert (user.photo("moved").rating, user.selected()) == (5, ["moved"])
