import shutil

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMenu

from ssrdesk.engines.registry import get_engine


def choosing(monkeypatch, folder):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))


def test_a_new_photo_appears_without_disturbing_anything(empty_library, open_app, pictures, sample_folder):
    drive = shutil.copytree(pictures / "again", pictures.parent / "drive")
    for folder in (pictures, drive):
        empty_library.add_folder(folder)
    empty_library.indexer().run()
    drive.rename(pictures.parent / "unplugged")
    user, statuses = open_app(empty_library), set()
    user.click(user.window.banner.dismiss)
    user.click_photo("cat")
    user.workspace.indexing.changed.connect(lambda: statuses.add(user.window.status.indexing.text()))

    shutil.copy(sample_folder / "flower.jpg", pictures / "alps")
    user.qtbot.waitUntil(lambda: len(user.photos.ids) == 8, timeout=60_000)
    assert "flower" in user.shown() and user.selected() == ["cat"]
    assert statuses == {"Up to date · 2 folders"} and not user.window.banner.isVisible()


def test_folders_are_excluded_relocated_and_removed(traveller, pictures, monkeypatch):
    user, page = traveller, traveller.window.preferences.folders
    user.click_photo("cat")
    user.keys("3")
    user.on_side_row("exclude_folder", "Folders", "pictures", "lisbon")
    user.answer("Exclude")
    assert len(user.shown()) == 3

    user.window.commands["folders"].trigger()
    user.click(page.buttons["Include again"])
    user.wait()
    choosing(monkeypatch, pictures.rename(pictures.parent / "moved"))
    user.click(page.buttons["Relocate…"])
    cat = user.photo("cat")
    assert (cat.path.parts[-3], cat.state, cat.rating) == ("moved", "ok", 3)

    user.click(page.buttons["Remove…"])
    user.answer("Remove")
    assert user.window.welcome.isVisible() and cat.path.exists()

    assert user.library.removed_folders() == [cat.path.parents[1]]
    user.click(page.buttons["Forget…"])
    user.answer("Forget")
    assert (user.library.removed_folders(), page.excluded.count()) == ([], 0)


def test_the_cache_moves_and_is_made_again(traveller, tmp_path, monkeypatch):
    user, dialog = traveller, traveller.window.preferences
    user.keys("Ctrl+,")
    (tmp_path / "disk").mkdir()
    choosing(monkeypatch, tmp_path / "disk")
    user.click(dialog.buttons["Move…"])
    user.wait()
    assert dialog.cache_folder.text().startswith(str(tmp_path / "disk"))
    user.click(dialog.buttons["Clear…"])
    user.answer("Clear")
    assert user.workspace.indexing.summary.indexed >= 5
    user.answer("Close")
    user.draw("Animal:Cat", 0, 0, 1, 1)
    assert user.shown() == ["cat"]


def test_engine_and_workers_are_used_shown_and_remembered(user, library, open_app, monkeypatch):
    asked, indexer = [], library.indexer
    monkeypatch.setattr(library, "indexer", lambda *given: asked.append(given[1:]) or indexer(*given))
    assert not user.window.status.engine.isVisible()
    user.keys("Ctrl+,")
    for box in (user.window.preferences.workers, user.window.preferences.engine):
        QTest.keyClick(box, Qt.Key.Key_Down)
    user.answer("Close")
    assert asked[-1] == ("ssr-svm", 1)
    user.window.close()

    user = open_app(library)
    assert user.window.status.engine.isVisible() and not user.panel.icons.buttons["Animal:Cat"].isEnabled()
    user.draw("Sky", 0, 0, 1, 0.3)
    assert user.ranking() == user.names(library.search(user.workspace.search.question, "ssr-svm").ids)


def test_the_context_engine_takes_keywords_and_refuses_a_drawing(user, library):
    user.draw("Sky", 0, 0, 1, 0.3)
    user.window.commands["engine_context"].trigger()
    user.wait()
    assert "context engine cannot" in user.window.results.notice.text.text()
    user.press("all_photos")
    user.click(user.panel.keywords.buttons["shading"])
    assert user.workspace.search.question.keywords == ("shading",)
    assert user.ranking() == user.names(library.search(user.workspace.search.question, "context").ids)


def test_the_default_engine_takes_keywords_from_the_menu(user):
    menu = next(each for each in user.window.findChildren(QMenu) if each.title() == "&Keywords")
    menu.popup(user.window.pos())
    assert [each.text() for each in menu.actions()] == list(get_engine("dino").keywords.values())
    user.choose("keyword_flower")
    assert user.ranking()[0].startswith("flower")
    user.click(user.window.results.bar.chips.chips["keywords"])
    assert len(user.shown()) == 11
