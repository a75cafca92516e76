"""Colours and counts."""

from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from ssrdesk.gui.look.drawing import describe_terms
from ssrdesk.query.model import Count


def drawn(user):
    return describe_terms(user.terms, user.workspace.icons.of)


def test_a_swatch_colours_the_selected_box_and_a_second_click_takes_it_off(user):
    user.draw("Vehicle:Car", 0.1, 0.1, 0.9, 0.9)
    user.press("colour_red")
    assert user.layout.startswith("Colour:Red Vehicle:Car@")
    colour = user.sketch.grab().toImage().pixelColor(user.spot(0.5, 0.55))
    assert colour.red() > colour.green() + 60
    user.press("colour_blue")
    assert drawn(user) == "blue Car" and not user.window.commands["colour_red"].isChecked()
    user.press("colour_blue")
    assert drawn(user) == "Car"
    user.keys("Ctrl+Z")
    assert user.sketch.accessibleName() == "Canvas: blue Car"


def test_a_colour_chosen_beforehand_is_for_one_box(user):
    user.press("colour_red")
    user.draw("Vehicle:Car", 0, 0, 0.3, 0.3)
    user.drag(0.4, 0, 0.7, 0.3)
    user.pick("Animal:Dog")
    user.press("colour_black")
    user.drag(0, 0.5, 0.3, 0.8)
    assert drawn(user) == "red Car, Car, black Dog"


def test_a_colour_is_a_box_of_its_own(user):
    user.press("colour_yellow")
    user.drag(0, 0, 1, 0.3)
    user.draw("Animal:Cat", 0, 0.4, 0.4, 1)
    user.press("colour_alone")
    user.press("colour_green")
    user.drag(0.5, 0.4, 1, 1)
    assert [term.icon for term in user.terms] == ["Colour:Yellow", "Animal:Cat", "Colour:Green"]
    user.press("colour_blue")
    assert drawn(user) == "Yellow, Cat, Blue"


def test_digits_count_on_the_canvas_and_give_stars_among_the_photos(user):
    user.draw("People", 0, 0, 1, 1)
    user.click_photo("astronaut")
    user.keys("3")
    user.tap(0.5, 0.5)
    for key, said in (("2", "2 People"), ("6", "5+ People"), ("0", "nobody"), ("0", "People")):
        user.type(key)
        assert drawn(user) == said
    assert user.photo("astronaut").rating == 3


def test_a_persons_colour_is_what_they_wear(user):
    user.draw("People", 0, 0, 1, 1)
    user.press("colour_black")
    assert drawn(user) == "People in black"
    user.type("0")
    assert drawn(user) == "nobody in black"


def test_a_count_from_its_button_and_from_the_menu_of_the_box(user):
    button = user.panel.qualifiers.count
    user.draw("Sky", 0, 0, 1, 0.3)
    user.type("2")
    assert not button.isEnabled() and "cannot be counted" in button.toolTip() and drawn(user) == "Sky"
    user.draw("People", 0, 0.4, 1, 1)
    assert button.isEnabled() and user.window.commands["count_0"].text() == "Nobody"
    button.menu().popup(button.mapToGlobal(button.rect().center()))
    user.choose("count_many")
    assert user.terms[1].count == Count(5, or_more=True) and "5+" in button.text()

    spot = user.spot(0.5, 0.7)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, spot, user.sketch.mapToGlobal(spot))
    QApplication.sendEvent(user.sketch, event)
    menu = QApplication.activePopupWidget()
    menu.setActiveAction(next(each for each in menu.actions() if each.text() == "&How Many"))
    user.choose("count_any")
    assert drawn(user) == "Sky, People"


def test_cells_take_a_colour(user):
    user.press("cells")
    user.pick("Vehicle:Car")
    user.tap(0.5, 0.5)
    user.pick("Vehicle:Car")
    user.press("colour_red")
    user.tap(0.5, 0.5)
    assert user.layout == "Colour:Red Vehicle:Car@centre"
    user.tap(0.5, 0.5)
    assert user.layout == ""


def test_an_engine_that_finds_no_things_says_so_and_lets_a_colour_be_taken_off(user):
    commands = user.window.commands
    user.draw("People", 0, 0, 1, 1)
    user.press("colour_red")
    commands["engine_ssr-svm"].trigger()
    user.wait()
    for control in (commands["as_drawn"], commands["colour_blue"], user.panel.qualifiers.count):
        assert not control.isEnabled() and "ssr-svm" in control.toolTip()
    user.press("colour_red")
    assert user.ranking() and not user.photos.query.fit and commands["anywhere"].isChecked()
    commands["engine_dino"].trigger()
    user.wait()
    assert user.photos.query.fit and "ssr-svm" not in commands["colour_blue"].toolTip()
