from datetime import timedelta

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog


def test_a_date_filter_combines_with_a_drawing_and_its_chip_removes_it(user):
    bar = user.window.results.bar
    newest = user.library.photo(int(user.photos.ids[0])).taken.date()
    user.press("anywhere")
    user.draw("Animal:Cat", 0, 0, 1, 1)
    user.press("filters")
    QTest.keyClicks(bar.form.since, "last week")
    QTest.keyClick(bar.form.since, Qt.Key.Key_Return)
    assert bar.form.problem.isVisible() and not bar.chips.isVisible()
    bar.form.since.selectAll()
    QTest.keyClicks(bar.form.since, str(newest - timedelta(days=1)))
    QTest.keyClick(bar.form, Qt.Key.Key_Escape)
    assert user.workspace.editor.query.filters.since == newest - timedelta(days=1)
    assert sorted(user.ranking()) == ["flower-left", "flower-right"]
    user.click(bar.chips.chips["since"])
    assert "cat" in user.shown() and not bar.chips.isVisible()


def test_filters_that_nothing_passes_say_so(user):
    bar, notice = user.window.results.bar, user.window.results.notice
    user.press("filters")
    QTest.keyClick(bar.form.stars, Qt.Key.Key_End)
    QTest.keyClick(bar.form, Qt.Key.Key_Escape)
    assert user.shown() == []
    assert notice.title.text() == "No photos pass the filters"
    user.click(notice.buttons["clear_filters"])
    assert len(user.shown()) == 11 and bar.form.stars.currentText() == "Any"


def test_any_folder_can_be_the_filter(user, tmp_path, monkeypatch):
    bar = user.window.results.bar
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    user.press("filters")
    user.click(bar.form.other_folder)
    assert user.shown() == [] and bar.chips.chips["folder"].isVisible()
    user.press("filters")
    QTest.keyClick(bar.form.folder, Qt.Key.Key_Up)
    QTest.keyClick(bar.form, Qt.Key.Key_Escape)
    assert len(user.shown()) == 11


def test_matches_can_be_ordered_by_date(user):
    order = user.window.results.bar.order
    assert order.text() == "Newest first"
    user.press("anywhere")
    user.draw("Animal:Cat", 0, 0, 1, 1)
    assert order.text() == "Best first"
    user.click(order)
    user.choose("order_oldest")
    assert user.shown() == ["cat", "flower-left", "flower-right"]
    user.click(order)
    user.choose("order_newest")
    assert user.shown() == ["flower-right", "flower-left", "cat"]
