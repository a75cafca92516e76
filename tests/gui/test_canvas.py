from dataclasses import astuple

from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from pytest import approx

from ssrdesk.gui.look.symbols import NOT_YELLOW
from tests.gui.user import LEFT, NO_KEYS


def edges(term):
    return approx(astuple(term.box), abs=0.01)


def test_where_a_box_is_drawn_decides_the_ranking(user):
    user.draw("Foliage:Floral", 0.1, 0.2, 0.4, 0.8)
    ranking = user.ranking()
    assert edges(user.terms[0]) == (0.1, 0.2, 0.4, 0.8)
    assert ranking.index("flower-left") < ranking.index("flower-right")
    assert "flower-left" in ranking[:2]


def test_results_follow_the_pointer_and_the_drag_is_one_step(user):
    user.draw("Animal:Cat", 0, 0, 0.4, 1)
    drawn, ranking = user.layout, user.ranking()
    assert ranking.index("flower-right") < ranking.index("flower-left")

    user.hold(0.2, 0.5)
    user.move(0.5, 0.5)
    user.move(0.9, 0.5)
    ranking = user.ranking()
    assert ranking.index("flower-left") < ranking.index("flower-right")
    user.let_go(0.9, 0.5)
    assert edges(user.terms[0]) == (0.6, 0, 1, 1)

    user.keys("Ctrl+Z")
    assert user.layout == drawn
    user.keys("Ctrl+Z")
    assert user.layout == ""
    user.keys("Ctrl+Shift+Z")
    assert user.layout == drawn


def test_resize_and_delete(user):
    user.draw("Sky", 0.2, 0.2, 0.6, 0.6)
    user.drag(0.6, 0.6, 1.3, 0.8)
    assert edges(user.terms[0]) == (0.2, 0.2, 1, 0.8)
    user.drag(0.2, 0.5, 0.4, 0.1)
    assert edges(user.terms[0]) == (0.4, 0.2, 1, 0.8)
    user.keys("Del")
    assert user.terms == ()
    assert len(user.shown()) == user.photos.results.total


def test_delete_among_the_photos_leaves_the_drawing_alone(user):
    user.draw("Animal:Cat", 0, 0, 1, 1)
    user.click_photo("cat")
    user.keys("Del")
    user.answer("Cancel")
    assert user.layout == "Animal:Cat@all"


def test_a_fresh_icon_draws_on_top_of_another_box(user):
    user.draw("Sky", 0, 0, 1, 1)
    user.draw("Animal:Bird", 0.3, 0.3, 0.6, 0.6)
    user.drag(0.4, 0.4, 0.5, 0.4)
    assert [edges(term) for term in user.terms] == [(0, 0, 1, 1), (0.4, 0.3, 0.7, 0.6)]


def test_escape_abandons_a_drag(user):
    user.pick("Sky")
    user.hold(0.1, 0.1)
    user.move(0.8, 0.8)
    user.keys("Esc")
    user.let_go(0.8, 0.8)
    assert user.terms == ()
    assert not user.window.commands["undo"].isEnabled()


def test_not_draws_a_yellow_cross_and_excludes(user):
    user.press("not")
    user.draw("Animal:Cat", 0, 0, 1, 1)
    assert user.layout == "not Animal:Cat@all"
    assert user.sketch.grab().toImage().pixelColor(user.spot(0.5, 0.5)) == QColor(NOT_YELLOW)
    assert "rocket" in user.shown()
    assert "cat" not in user.shown()

    user.press("not")
    user.tap(0.5, 0.2)
    assert user.layout == "Animal:Cat@all"
    assert "cat" in user.shown()


def test_the_commands_of_a_box(user):
    user.draw("Sky", 0, 0, 1, 1)
    user.choose_from_context_menu(user.sketch, user.spot(0.5, 0.5), "negate_box")
    assert user.layout == "not Sky@all"
    QTest.mouseClick(user.sketch, LEFT, NO_KEYS, user.sketch.buttons()["remove_box"].center().toPoint())
    assert user.layout == ""


def test_or_adds_a_tab_and_reset_takes_it_away(user):
    user.press("anywhere")
    user.draw("Animal:Cat", 0, 0, 1, 1)
    assert "grass" not in user.shown()
    user.press("or")
    assert user.terms == ()
    user.draw("People", 0, 0, 1, 1)
    assert user.layout == "Animal:Cat@all or People@all"
    assert {"cat", "astronaut"} <= set(user.shown())

    tabs = user.panel.tabs
    QTest.mouseClick(tabs, LEFT, NO_KEYS, tabs.tabRect(0).center())
    user.press("reset")
    assert user.layout == "People@all"
    assert not tabs.isVisible()


def test_with_no_match_the_closest_are_on_show(user):
    user.draw("Water:Falls", 0, 0, 1, 1)
    assert user.shown() == [] and user.listed() == user.ranking()
    assert user.grid.isVisible() and user.window.results.title.text() == "The closest photos"
    user.keys("W", "Ctrl+A")
    assert user.listed() and user.selected() == [] and not user.window.commands["slideshow"].isEnabled()


def test_a_query_from_the_keyboard_alone(user):
    user.keys("Ctrl+F")
    QTest.keyClicks(user.panel.icons.filter, "kitten")
    assert [name for name, button in user.panel.icons.buttons.items() if button.isVisible()] == ["Animal:Cat"]
    user.keys("Return", "Return", "Left", "Shift+Down")
    assert user.terms[0].icon == "Animal:Cat"
    assert edges(user.terms[0]) == (0.283, 0.333, 0.617, 0.717)
