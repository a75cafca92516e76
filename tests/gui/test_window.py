import os
import shutil
import sys
from collections import Counter
from importlib.resources import files

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette, QTextDocumentFragment
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QLabel, QPushButton, QToolButton

from ssrdesk.gui.commands.table import COMMANDS, MENUS
from ssrdesk.gui.look.symbols import icon_file
from ssrdesk.models import hub
from ssrdesk.query.vocabulary import BUILT_IN


@pytest.fixture
def folder(sample_folder, tmp_path):
    folder = tmp_path / "pictures"
    folder.mkdir()
    shutil.copy(sample_folder / "cat.jpg", folder)
    return folder


def test_the_first_start_invites_to_choose_a_folder(empty_library, open_app, folder, monkeypatch):
    user = open_app(empty_library)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    user.click(user.window.welcome.findChild(QPushButton))
    assert user.shown() == ["cat"]
    assert user.grid.isVisible()
    assert user.window.status.indexing.text().startswith("Up to date")


def test_indexing_pauses_and_resumes(empty_library, open_app, folder):
    user = open_app(empty_library)
    empty_library.add_folder(folder)
    user.workspace.folders.paths = [folder]
    user.workspace.folders.changed.emit()
    user.keys("F5")
    user.press("pause")
    user.qtbot.waitUntil(lambda: len(user.photos.ids) == 1, timeout=60_000)
    assert "paused" in user.window.status.indexing.text()
    assert empty_library.preview(int(user.photos.ids[0])) is None

    user.press("resume")
    user.wait()
    assert user.workspace.thumbnails.get(int(user.photos.ids[0])).image


def test_unreadable_files_are_listed_and_retried(empty_library, open_app, folder, sample_folder):
    (folder / "late.jpg").touch()
    user = open_app(empty_library)
    user.drop_paths(user.window, folder)
    user.press("problems")
    problems = user.window.problems
    listed = problems.files.topLevelItem(0)
    assert (listed.text(0), listed.text(1)) == ("late.jpg", "The file is empty")

    shutil.copy(sample_folder / "rocket.jpg", folder / "late.jpg")
    user.click(problems.retry)
    assert sorted(user.shown()) == ["cat", "late"]
    assert problems.files.topLevelItemCount() == 0


def test_without_the_model_photos_can_be_browsed(empty_library, open_app, folder, tmp_path, monkeypatch):
    def no_network(*_):
        raise hub.ModelUnavailable("The model could not be downloaded.")

    monkeypatch.setenv("SSRDESK_MODELS", str(tmp_path / "no-models"))
    monkeypatch.setattr(hub, "download", no_network)
    empty_library.add_folder(folder)
    user = open_app(empty_library)
    banner = user.window.banner
    assert banner.message.text() == "The model could not be downloaded."
    assert banner.retry.isVisible()
    assert user.workspace.thumbnails.get(int(user.photos.ids[0])).image

    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    user.click(banner.model_folder)
    user.wait()
    assert "has no model.safetensors" in banner.message.text()

    user.click(banner.offline_engine)
    user.wait()
    user.draw("Sky", 0, 0, 1, 1)
    assert user.ranking() == ["cat"] and not banner.isVisible()
    assert user.window.status.engine.text() == "Engine: ssr-svm"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_an_odd_file_name_is_shown_as_plain_text(empty_library, open_app, folder):
    (folder / "cat.jpg").rename(folder / os.fsdecode(b"<b>caf\xe9\n&amp;.jpg"))
    empty_library.add_folder(folder)
    user = open_app(empty_library)
    user.open_photo(user.shown()[0])
    name = user.window.viewer.header.name
    assert name.text() == "<b>caf\ufffd &amp;.jpg"
    assert QTextDocumentFragment.fromHtml(name.toolTip()).toPlainText().endswith(name.text())
    assert {each.textFormat() for each in user.window.findChildren(QLabel)} == {Qt.TextFormat.PlainText}


def test_theme_and_view_are_remembered(user, library, open_app):
    user.window.commands["theme_dark"].trigger()
    user.keys("Ctrl+2", "Ctrl++", "F9")
    size = user.window.results.slider.value()
    user.window.close()
    user.workspace.display.theme.set("light")

    window = open_app(library).window
    assert window.palette().color(QPalette.ColorRole.Window).lightness() < 60
    assert window.panel.cells.isVisible() and not window.sidebar.isVisible()
    assert window.results.slider.value() == size


def test_it_fits_a_small_screen_and_every_button_has_a_name(user):
    smallest = user.window.minimumSizeHint()
    assert smallest.width() <= 1024 and smallest.height() <= 600
    ours = [
        button
        for button in user.window.centralWidget().findChildren(QAbstractButton)
        if button.isVisible() and (not isinstance(button, QToolButton) or button.defaultAction())
    ]
    assert all(button.accessibleName() or button.text() for button in ours)


def test_menus_hold_the_commands_and_no_key_has_two_meanings(user):
    actions = user.window.commands
    in_menus = set(actions.among(" ".join(MENUS.values()).split()))
    assert {name for name in COMMANDS if actions[name] not in in_menus} == {
        "retry_failed",
        "order",
    }
    keys = Counter(key for command in COMMANDS.values() if not command.local for key in command.keys)
    assert max(keys.values()) == 1


def test_every_icon_has_a_symbol_of_its_own(qapp):
    drawn = [icon for icon in BUILT_IN if not icon.is_colour]
    drawings = [files("ssrdesk.resources").joinpath(f"{icon_file(icon)}.svg").read_bytes() for icon in drawn]
    assert all(QSvgRenderer(drawing).isValid() for drawing in drawings)
    assert len(set(drawings)) == len(drawings)


def test_the_shortcut_sheet_lists_the_keys_of_the_table(user):
    user.keys("F1")
    sheet = user.window.shortcuts
    sheet.filter.setText("turn right")
    found = sheet.rows.topLevelItem(0).child(0)
    assert sheet.isVisible() and (found.text(0), found.text(1)) == ("Turn Right", "]")


def test_a_notice_of_the_library_stays_until_it_is_dismissed(library, open_app):
    library.notices.append("The catalog was restored from a backup.")
    user = open_app(library)
    banner = user.window.banner
    assert banner.isVisible() and "restored" in banner.message.text() and not banner.retry.isVisible()
    user.click(banner.dismiss)
    user.keys("F5")
    user.wait()
    assert not banner.isVisible()
