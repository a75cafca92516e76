from datetime import datetime

import pytest
from PySide6.QtCore import QDate
from PySide6.QtWidgets import QApplication, QDateTimeEdit


def test_one_undo_takes_back_whatever_came_last(user):
    user.draw("Animal:Cat", 0, 0, 1, 1)
    user.select("cat", "flower-left")
    user.keys("4", "F", "Ctrl+Z")  # without waiting for either
    assert (user.photo("cat").rating, user.photo("cat").favourite) == (4, False)
    assert user.workspace.thumbnails.get(user.photo("cat").id).photo.rating == 4
    user.keys("Ctrl+Z")
    assert user.photo("flower-left").rating is None and user.layout
    user.keys("Ctrl+Z")
    assert not user.layout
    user.keys("Ctrl+Y", "Ctrl+Y", "Ctrl+Y")
    assert user.photo("flower-left").favourite and user.layout


def test_captions_and_tags_are_searchable_and_go_to_sidecars(traveller, pictures):
    user = traveller
    user.click_photo("cat")
    user.keys("K")
    user.answer("Save", "pet, home")
    user.keys("C")
    user.answer("Save", "Sleepy Tom")
    user.select("cat", "coffee")
    user.keys("K")
    user.answer("Save", "morning")
    assert (user.photo("cat").tags, user.photo("coffee").tags) == (("pet", "home", "morning"), ("morning",))
    user.keys("K")
    user.answer("Save", "")
    assert user.photo("cat").tags == ("pet", "home")

    assert not list(pictures.rglob("*.xmp"))
    user.keys("Ctrl+Shift+S")
    user.wait()
    assert any("Sleepy Tom" in each.read_text() for each in pictures.rglob("cat*.xmp"))
    user.keys("Ctrl+K")
    user.type("sleepy")
    user.keys("Return")
    assert user.shown() == user.browse("Tags", "pet") == ["cat"]


def test_dates_shift_together_and_go_back(traveller):
    user = traveller
    user.select("coffee", "cat")
    user.keys("D")
    user.dialog().findChild(QDateTimeEdit).setDate(QDate(2019, 8, 2))
    user.answer("Save")
    assert user.photo("cat").taken == datetime(2019, 7, 10, 12)
    assert user.shown()[-2:] == ["coffee", "cat"]
    user.keys("D")
    user.answer("Use the file's date")
    assert user.photo("coffee").taken == datetime(2025, 8, 2, 9, 30)


def test_a_place_is_found_by_name_and_an_impossible_one_refused(traveller):
    user = traveller
    user.click_photo("astronaut")
    user.keys("P")
    form = user.dialog()
    for text in ("95, 10", "houston"):
        user.keys("Ctrl+A")
        user.type(text)
        user.qtbot.waitUntil(form.confirm.isEnabled, timeout=60_000)
        user.answer("Save")
        assert text == "houston" or "latitude" in form.problem.text()
    assert user.browse("Places", "United States", "Houston") == ["astronaut"]


def test_a_turn_reaches_thumbnail_viewer_and_search_but_not_the_file(traveller, pictures):
    user, before = traveller, (pictures / "lisbon/cat.jpg").read_bytes()
    user.open_photo("cat")
    user.keys("]")
    user.wait()
    assert user.window.viewer.picture.levels[0].size().toTuple() == (300, 451)
    user.keys("Esc")
    thumbnail = user.workspace.thumbnails.get(user.photo("cat").id).image
    assert thumbnail.height() > thumbnail.width()
    user.draw("Animal:Cat", 0, 0, 1, 1)
    assert user.shown() == ["cat"] and (pictures / "lisbon/cat.jpg").read_bytes() == before


def test_closing_waits_for_the_last_edits(user):
    user.click_photo("cat")
    user.keys("2", "F")
    user.window.close()
    assert user.window.isVisible()
    user.qtbot.waitUntil(user.window.isHidden, timeout=60_000)
    assert (user.photo("cat").rating, user.photo("cat").favourite) == (2, True)


@pytest.mark.parametrize("broken", ["library", "organiser"])
def test_a_form_can_be_closed_after_an_unexpected_error(user, monkeypatch, broken):
    monkeypatch.setattr(getattr(user.workspace, broken), "edit", lambda *_: 1 / 0)
    user.click_photo("cat")
    user.keys("C")
    form = user.dialog()
    with user.qtbot.captureExceptions() as raised:
        user.answer("Save", "Tom")
    assert [kind for kind, _, _ in raised] == [ZeroDivisionError] and "unexpected" in form.problem.text()
    user.answer("Cancel")
    assert QApplication.activeModalWidget() is None and not user.workspace.editor.can_undo
