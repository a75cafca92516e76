import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from ssrdesk.query.model import Box
from tests.gui.user import LEFT, NO_KEYS


def drag_box(user, x0, y0, x1, y1):
    viewer = user.window.viewer
    rect = viewer.picture.picture_rect()
    start, end = (
        (rect.topLeft() + QPointF(x * rect.width(), y * rect.height())).toPoint()
        for x, y in ((x0, y0), (x1, y1))
    )
    QTest.mousePress(viewer.picker, LEFT, NO_KEYS, start)
    QTest.mouseMove(viewer.picker, end)
    QTest.mouseRelease(viewer.picker, LEFT, NO_KEYS, end)


def give_name(user, name):
    dialog = user.window.teaching.naming
    dialog.name.lineEdit().selectAll()
    QTest.keyClicks(dialog.name, name)
    user.click(dialog.confirm)
    user.wait()
    if not dialog.isVisible():
        user.refocus()


def from_chip_menu(user, command):
    own = user.panel.icons.own
    user.choose_from_context_menu(own, own.chips[0].geometry().center(), command)


@pytest.fixture
def owner(user):
    """Has taught Tom, and is looking at the search for him."""
    user.open_photo("flower-left")
    user.press("teach")
    user.wait()
    drag_box(user, 0.55, 0.1, 0.95, 0.9)
    give_name(user, "Tom")
    user.click(user.window.viewer.teach_bar.search)
    user.wait()
    return user


def test_a_box_in_the_viewer_becomes_an_icon(owner):
    (example,) = owner.library.taught_examples("Tom")
    assert (example.box.x0, example.box.y1) == pytest.approx((0.55, 0.9), abs=0.01)
    assert set(owner.ranking()[:3]) == {"cat", "flower-left", "flower-right"}
    (chip,) = owner.panel.icons.own.chips
    assert chip.isChecked() and not chip.entry.picture.isNull()


def test_another_box_adds_to_the_icon_in_hand(owner):
    owner.open_photo("flower-left")
    owner.keys("T")
    owner.wait()
    drag_box(owner, 0.6, 0.2, 1.2, 0.8)
    owner.click(owner.window.teaching.naming.confirm)
    owner.wait()
    assert [each.box.x1 for each in owner.library.taught_examples("Tom")][1:] == [1]


def test_a_name_that_is_taken_is_refused_in_the_dialog(user):
    user.open_photo("cat")
    user.keys("T")
    drag_box(user, 0.2, 0.2, 0.8, 0.8)
    give_name(user, "Sky")
    naming = user.window.teaching.naming
    assert naming.problem.isVisible()
    give_name(user, "Tom")
    assert not naming.isVisible() and list(user.workspace.icons.taught) == ["Tom"]
    user.keys("Esc")
    assert user.window.viewer.isVisible() and not user.window.viewer.picker.isVisible()


def test_marks_refine_it_and_can_be_taken_back(owner):
    owner.click_on_photo("cat", "mark_right")
    assert "cat" in owner.ranking()[: owner.photos.matches]
    owner.click_on_photo("coffee", "mark_wrong")
    assert owner.window.status.news.text() == "Learned that Tom is not in 1 photo"

    owner.press("taught_examples")
    owner.wait()
    dialog = owner.window.teaching.examples
    assert [card.example.right for card in dialog.cards] == [True, True, False]
    owner.click(dialog.cards[2].remove)
    owner.wait()
    assert len(dialog.cards) == len(owner.library.taught_examples("Tom")) == 2


def test_the_query_and_its_history_follow_a_rename(owner):
    owner.draw("Foliage", 0, 0, 0.5, 1)
    from_chip_menu(owner, "rename_icon")
    give_name(owner, "Felix")
    assert owner.layout == "Felix@all and Foliage@0,0,0.5,1"
    owner.keys("Ctrl+Z")
    assert owner.layout == "Felix@all"
    assert "flower-left" in owner.shown()


def test_deleting_asks_first_and_leaves_no_trace_in_the_history(owner):
    owner.draw("Foliage", 0, 0, 0.5, 1)
    for answer, left in (("Cancel", 1), ("Delete", 0)):
        from_chip_menu(owner, "delete_icon")
        box = next(each for each in owner.window.findChildren(QMessageBox) if each.isVisible())
        owner.click(next(each for each in box.buttons() if answer in each.text()))
        owner.wait()
        assert len(owner.panel.icons.own.chips) == left
    assert [term.icon for term in owner.terms] == ["Foliage"]
    owner.press("undo")
    assert len(owner.shown()) == 11
    assert not owner.workspace.editor.can_undo and owner.workspace.editor.brush is None


def test_a_box_from_the_keyboard_alone(user):
    user.open_photo("cat")
    user.keys("T", "Return", "Left", "Shift+Down", "Return")
    give_name(user, "Tom")
    (example,) = user.library.taught_examples("Tom")
    assert (example.box.x0, example.box.y1) == pytest.approx((0.283, 0.717), abs=0.01)
    assert user.window.viewer.header.name.text() == "cat.jpg"


def test_closing_waits_for_a_lesson_to_be_saved(user, sample_folder):
    user.workspace.teacher.teach(sample_folder / "cat.jpg", Box(0.1, 0.1, 0.9, 0.9), "Tom", list, print)
    assert not user.window.close()
    user.qtbot.waitUntil(user.window.isHidden, timeout=120_000)
    assert user.library.taught_examples("Tom")


def test_a_category_filter_follows_a_rename_and_goes_with_its_icon(owner):
    chip = owner.window.results.bar.chips.chips["category"]
    owner.press("all_photos")
    found = owner.browse("Categories", "Tom")
    assert 0 < len(found) < 11
    from_chip_menu(owner, "rename_icon")
    give_name(owner, "Felix")
    assert sorted(owner.shown()) == found and chip.text().startswith("Felix")

    from_chip_menu(owner, "delete_icon")
    owner.answer("Delete")
    assert len(owner.shown()) == 11 and not chip.isVisible()


def test_a_saved_search_follows_a_rename(owner):
    found = sorted(owner.shown())
    owner.keys("Ctrl+S")
    owner.answer("Save", "Him")
    from_chip_menu(owner, "rename_icon")
    give_name(owner, "Felix")
    owner.press("all_photos")
    assert owner.browse("Searches", "Him") == found and owner.layout == "Felix@all"
