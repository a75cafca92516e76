import pytest


@pytest.fixture(autouse=True)
def in_the_grid(user):
    user.press("cells")


def test_the_filled_cell_decides_the_ranking(user):
    user.pick("Animal:Cat")
    user.tap(0.85, 0.5)
    ranking = user.ranking()
    assert user.layout == "Animal:Cat@middle-right"
    assert ranking.index("flower-left") < ranking.index("flower-right")

    user.tap(0.85, 0.5)
    user.tap(0.15, 0.5)
    ranking = user.ranking()
    assert user.layout == "Animal:Cat@middle-left"
    assert ranking.index("flower-right") < ranking.index("flower-left")


def test_a_quick_stroke_fills_every_cell_on_its_way_as_one_step(user):
    user.pick("Sky")
    user.hold(0.1, 0.1)
    user.move(0.9, 0.1)
    user.let_go(0.9, 0.1)
    assert user.layout == "Sky@top-left and Sky@top-centre and Sky@top-right"
    user.press("undo")
    assert user.layout == ""


def test_another_icon_replaces_a_cell_and_not_crosses_it_out(user):
    user.pick("Sky")
    user.tap(0.5, 0.5)
    user.pick("Water")
    user.tap(0.5, 0.5)
    user.press("not")
    user.tap(0.5, 0.5)
    assert user.layout == "not Water@centre"


def test_switching_loses_nothing(user):
    user.press("canvas")
    user.draw("Sky", 0.1, 0.1, 0.8, 0.45)
    drawn = user.layout
    user.press("cells")
    user.pick("Water")
    user.tap(0.5, 0.4)
    user.press("canvas")
    assert user.layout == f"{drawn} and Water@centre"


def test_cells_from_the_keyboard(user):
    user.pick("Sky")
    user.sketch.setFocus()
    user.keys("Up", "Left", "Space")
    assert user.layout == "Sky@top-left"
