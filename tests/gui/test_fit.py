"""As drawn, or anywhere in the box; and the shape of the canvas."""

from PySide6.QtTest import QTest

from ssrdesk.query.model import Query
from tests.gui.user import LEFT, NO_KEYS


def asked(user):
    user.wait()
    return user.photos.query


def switch(user):
    return [name for name in ("as_drawn", "anywhere") if user.window.commands[name].isChecked()]


def test_a_new_drawing_is_read_as_drawn_and_the_switch_is_a_step(user):
    user.draw("Animal:Cat", 0.5, 0, 1, 1)
    assert asked(user).fit and switch(user) == ["as_drawn"]
    user.press("anywhere")
    assert not asked(user).fit and switch(user) == ["anywhere"]
    user.keys("Ctrl+Z")
    assert asked(user).fit and user.terms
    for clear in ("all_photos", "reset"):
        user.keys("Ctrl+5")
        user.press("portrait")
        user.press(clear)
        user.draw("Animal:Cat", 0.5, 0, 1, 1)
        assert (asked(user).fit, asked(user).shape) == (True, "")


def test_an_empty_canvas_asks_for_nothing_however_it_is_set(user):
    commands = user.window.commands
    user.click_photo("cat")
    user.press("portrait")
    assert asked(user) == Query() and user.selected() == ["cat"]
    assert user.window.results.title.text() == "All photos"
    assert not (commands["all_photos"].isEnabled() or commands["save_search"].isEnabled())


def test_the_grid_looks_anywhere_in_its_cells(user):
    user.draw("Animal:Cat", 0.5, 0, 1, 1)
    user.press("cells")
    assert not asked(user).fit and switch(user) == ["anywhere"]
    assert not user.window.commands["as_drawn"].isEnabled()
    assert "grid" in user.window.commands["as_drawn"].toolTip()
    user.press("anywhere")
    user.press("canvas")
    assert asked(user).fit

    user.press("cells")
    user.tap(0.1, 0.1)
    user.press("canvas")
    assert not asked(user).fit
    user.keys("Ctrl+Z")
    assert asked(user).fit and len(user.terms) == 1


def test_a_saved_search_keeps_its_meaning(user):
    user.press("portrait")
    user.draw("Animal:Cat", 0.5, 0, 1, 1)
    user.press("colour_brown")
    drawn = asked(user)
    user.keys("Ctrl+S")
    user.answer("Save", "Tom")
    user.browse("Searches", "Beach")
    assert (asked(user).fit, asked(user).shape, switch(user)) == (False, "", ["anywhere"])
    user.press("cells")
    user.browse("Searches", "Tom")
    assert asked(user) == drawn and drawn.fit and user.panel.canvas.isVisible()


def test_a_saved_search_with_no_drawing_leaves_the_canvas_new(user):
    user.library.searches.save("Cats", Query(words="cat"))
    user.workspace.collections.reload()
    user.browse("Searches", "Cats")
    assert asked(user) == Query(words="cat") and switch(user) == ["as_drawn"]


def test_the_canvas_turns_and_its_boxes_keep_their_fractions(user):
    user.draw("Animal:Cat", 0.5, 0.2, 0.9, 0.8)
    drawn, canvas = user.layout, user.sketch
    assert canvas.paper.width() > canvas.paper.height() and asked(user).shape == ""
    user.press("portrait")
    assert asked(user).shape == "portrait" and user.layout == drawn
    assert canvas.paper.width() < canvas.paper.height()
    user.drag(0.7, 0.5, 0.2, 0.5)
    assert user.terms[0].box.x0 < 0.02
    user.press("landscape")
    assert asked(user).shape == "landscape"
    user.press("landscape")
    assert asked(user).shape == ""


def test_a_photos_layout_is_a_sketch_of_its_shape_in_one_step(user):
    user.press("anywhere")
    user.press("cells")
    user.click_photo("flower-left")
    user.keys("U")
    assert (asked(user).fit, asked(user).shape) == (True, "landscape")
    assert user.panel.canvas.isVisible() and user.ranking()[0] == "flower-left"
    user.keys("Ctrl+Z")
    assert asked(user) == Query()


def test_or_tabs_show_and_name_their_drawings(user):
    tabs = user.panel.tabs
    user.draw("Sky", 0, 0, 1, 1)
    user.press("colour_red")
    user.press("or")
    user.wait()
    assert [tabs.accessibleTabName(each) for each in (0, 1)] == [
        "Drawing 1: red Sky",
        "Drawing 2: nothing drawn yet",
    ]
    picture, first = tabs.grab().toImage(), tabs.tabRect(0)
    colour = picture.pixelColor(first.left() + 12, first.center().y())
    assert colour.red() > 2 * colour.green()
    QTest.mouseClick(tabs, LEFT, NO_KEYS, first.center())
    assert user.terms[0].colour == "red"
