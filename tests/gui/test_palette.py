import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QApplication

from ssrdesk.gui.look import theme
from ssrdesk.gui.look.symbols import draw_badge
from ssrdesk.gui.search import palette
from ssrdesk.gui.search.palette_button import IconButton
from ssrdesk.gui.search.palette_filter import find_built_in
from ssrdesk.gui.state.icons import Icons
from ssrdesk.query.vocabulary import BUILT_IN, TAUGHT, Icon

GROUPED = {icon.name for icon in BUILT_IN if not icon.is_colour}


def in_sight(user):
    """The buttons that show whole, with no scrolling."""
    user.wait()
    buttons = user.panel.icons.findChildren(IconButton)
    return [each for each in buttons if each.visibleRegion().boundingRect() == each.rect()]


def recent(user):
    return [button.entry.label for button in user.panel.icons.recent if button.isVisible()]


def enter(user, text):
    user.keys("Ctrl+F")
    user.type(text)
    user.keys("Return")
    return user.workspace.icons.of(user.workspace.editor.brush.subject)


@pytest.mark.parametrize("size", [(1366, 768), (1440, 900)])
def test_the_commonest_icons_need_no_scrolling(user, size):
    user.window.resize(size[0], size[1] - 70)  # less a title bar and a task bar
    wanted = {"People", "Child", "Dog", "Cat", "Car", "Food"}
    assert wanted <= {button.entry.label for button in in_sight(user)}
    for name in ("Motorcycle", "Mountain", "Elephant", "Television", "Umbrella"):
        enter(user, name)
    user.workspace.icons.set_typed(["red car", "tent"])
    assert wanted | {"Umbrella"} <= {button.entry.label for button in in_sight(user)}


def test_every_icon_is_in_a_group_with_its_whole_label(user):
    shown = {name: button for name, button in user.panel.icons.buttons.items() if button.isVisible()}
    assert set(shown) == GROUPED
    for button in shown.values():
        assert button.parentWidget().rect().contains(button.geometry())
        assert button.fontMetrics().horizontalAdvance(button.entry.label) < button.width()
        assert button.entry.label in button.accessibleName()


def test_recent_icons_wait_for_the_drawing_and_stay_for_next_time(user, library, open_app):
    before = {button: button.pos() for button in in_sight(user)}
    user.pick("Animal:Bird")
    user.click(user.panel.icons.common["Animal:Dog"])
    assert {button: button.pos() for button in in_sight(user)} == before
    user.drag(0, 0, 0.5, 1)
    assert recent(user) == ["Dog", "Bird"]
    user.click(user.panel.icons.recent[1])
    assert recent(user) == ["Dog", "Bird"]
    checked = [each.entry.label for each in in_sight(user) if each.isChecked()]
    assert set(checked) == {"Bird"}
    user.window.close()
    assert recent(open_app(library)) == ["Bird", "Dog"]


def test_icons_that_are_gone_are_passed_over(library, open_app, monkeypatch):
    icons = Icons()
    icons.set_recent(["Animal:Unicorn", "", "Colour:Red", "Sky", "Sky"])
    assert [icon.name for icon in icons.recent] == ["Sky"]
    monkeypatch.setattr(palette, "COMMON", ("Unicorn", "Dog"))
    assert list(open_app(library).panel.icons.common) == ["Animal:Dog"]


def test_the_keyboard_reaches_every_icon(user):
    user.keys("Ctrl+F", "Tab")
    first = QApplication.focusWidget()
    assert first is user.panel.icons.common["People"]
    user.keys("Down")
    assert QApplication.focusWidget().y() > first.y()
    user.keys("Up", "Left")
    assert QApplication.focusWidget() is first
    reached = set()
    for _ in user.panel.icons.findChildren(IconButton):
        user.keys("Right")
        reached.add(QApplication.focusWidget().entry.name)
    assert reached == GROUPED
    last = QApplication.focusWidget()
    user.keys("Space")
    assert last in in_sight(user) and user.workspace.editor.brush.subject == last.entry.subject
    user.keys("Shift+Tab")
    assert user.panel.icons.filter.hasFocus()


def test_every_icon_is_the_first_found_by_its_title():
    assert [icon for icon in BUILT_IN if find_built_in(icon.title)[0] != icon] == []


def test_enter_picks_the_icon_that_a_word_names(user):
    expected = {
        "sofa": "Furniture:Sofa",
        "Couch": "Furniture:Sofa",
        "car": "Vehicle:Car",
        "buses": "Vehicle:Bus",
        "table": "Furniture:Table",
        "man": "People:Adult",
        "tree": "Foliage:Green",
        "china": "Interior:Dishes",
        "dishes": "Interior:Dishes",
        "red": "Colour:Red",
        "gray": "Colour:Grey",
        "red tent": "“red tent”",
    }
    assert {word: enter(user, word).title for word in expected} == expected
    assert user.workspace.icons.typed == ["red tent"]


def test_a_taught_icon_may_have_a_built_in_name(user):
    names = ("Furniture", "Ball", "Carl")
    user.workspace.icons.set_own(
        Icon(name, "#336699", True, kind=TAUGHT, id=name, symbol="teach") for name in names
    )
    buttons = user.panel.icons.buttons
    assert not buttons["Furniture"].isVisible() and buttons["Furniture:Sofa"].isVisible()
    assert [enter(user, word).taught for word in ("furniture", "ball", "carl")] == [True] * 3
    assert enter(user, "car").name == "Vehicle:Car"
    user.pick("Play:Ball")
    assert user.workspace.icons.of(user.workspace.editor.brush.subject).name == "Play:Ball"


def test_the_first_rows_hold_only_what_the_engine_finds(user):
    user.draw("Animal:Dog", 0, 0, 1, 1)
    user.workspace.engine.choose("ssr-svm")
    user.wait()
    common = [button for button in user.panel.icons.common.values() if button.isVisible()]
    assert len(common) >= 10 and all(button.isEnabled() for button in common)
    assert recent(user) == [] and not user.panel.icons.buttons["Animal:Dog"].isEnabled()


@pytest.mark.parametrize("name, ground", [("white", theme.LIGHT.field), ("black", theme.DARK.page)])
def test_a_swatch_shows_on_a_ground_of_its_own_colour(qapp, name, ground):
    image = QImage(20, 20, QImage.Format.Format_RGB32)
    image.fill(QColor(ground))
    with QPainter(image) as painter:
        draw_badge(painter, BUILT_IN.find(name), QRectF(image.rect()))
    assert image.pixelColor(10, 10).name() == BUILT_IN.find(name).colour
    assert abs(image.pixelColor(0, 10).lightness() - QColor(ground).lightness()) > 60
