import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from ssrdesk.gui.results.geometry import GridGeometry
from ssrdesk.gui.state.photo_list import FEW_MATCHES, MOST_UNASKED
from ssrdesk.gui.state.sections import by_month
from ssrdesk.library import Results
from tests.gui.user import LEFT, NO_KEYS


def answer_with(user, ids):
    """Dated a quarter of an hour apart, newest first."""
    ids = np.array(ids)
    taken = np.datetime64("2026-01-01T00:00:00") - ids * 900
    results = Results(ids, np.ones(len(ids)), len(ids), len(ids), len(ids), 1, taken, {})
    user.photos.answer(user.photos.query, results, sections=by_month(results))


def test_every_visible_photo_gets_a_thumbnail(user):
    assert len(user.shown()) == 11
    assert all(user.workspace.thumbnails.get(int(each)).image for each in user.photos.ids)


def test_selecting_with_the_mouse(user):
    shown = user.shown()
    user.click_photo(shown[1])
    user.click_photo(shown[3], Qt.KeyboardModifier.ShiftModifier)
    user.click_photo(shown[2], Qt.KeyboardModifier.ControlModifier)
    assert user.selected() == [shown[1], shown[3]]
    user.click_photo(shown[3])
    assert user.selected() == [shown[3]]


def test_selecting_with_the_keyboard(user):
    shown, columns = user.shown(), user.grid.page.columns
    user.keys("Home", "Right", "Down", "Shift+Right")
    assert user.selected() == shown[columns + 1 : columns + 3]
    user.keys("Ctrl+A")
    assert user.selected() == shown
    user.keys("End", "Return")
    user.wait()
    assert user.window.viewer.header.name.text() == f"{shown[-1]}.jpg"


def test_the_weaker_matches_follow_a_few_and_the_divider_hides_them(user):
    user.draw("Animal:Cat", 0, 0, 1, 1)
    matches = user.shown()
    assert 0 < len(matches) < 11
    assert user.listed() == user.ranking()
    assert user.grid.rect_of(len(matches)).top() > user.grid.divider_rect().bottom()
    QTest.mouseClick(user.grid.viewport(), LEFT, NO_KEYS, user.grid.divider_rect().center())
    assert user.listed() == matches


@pytest.mark.parametrize(("matches", "unasked"), [(3, MOST_UNASKED), (FEW_MATCHES + 1, 0)])
def test_the_whole_rest_of_the_library_waits_for_a_click(user, matches, unasked):
    ids = np.arange(1000, 3000)
    results = Results(ids, np.ones(2000), matches, 2000, 2000, 1, np.zeros(2000, "datetime64[s]"), {})
    user.photos.answer(user.photos.query, results)
    assert len(user.photos.ids) == matches + unasked
    user.keys(*["W"] * (2 if unasked else 1))
    assert len(user.photos.ids) == 2000


def test_words_that_are_in_no_name_have_no_closest_photos(user):
    user.keys("Ctrl+K")
    user.type("zzzz")
    user.keys("Return")
    assert user.listed() == [] and user.window.results.notice.title.text() == "Nothing matches"


def test_select_all_and_the_slideshow_leave_out_the_weaker_matches(user):
    navigation = user.workspace.navigation
    user.draw("Animal:Cat", 0, 0, 1, 1)
    matches = user.shown()
    user.keys("Ctrl+G", "Ctrl+A")
    assert user.selected() == matches != user.listed()
    user.keys("Ctrl+Shift+A", "S")
    assert user.names(navigation.ids) == matches
    user.keys("Esc", "Esc")

    chosen = [matches[0], user.listed()[len(matches)]]
    user.select(*chosen)
    user.keys("S")
    assert user.names(navigation.ids) == chosen


def test_large_thumbnails_come_from_the_original(user):
    columns = user.grid.page.columns
    user.window.results.slider.setFocus()
    user.keys("End")
    user.grid.reveal(row := user.shown().index("astronaut"))
    user.wait()
    assert user.grid.page.columns < columns
    photo_id = int(user.photos.ids[row])
    user.qtbot.waitUntil(lambda: user.workspace.thumbnails.get(photo_id).from_original, timeout=60_000)


def test_a_refresh_keeps_place_and_selection_among_a_million(user):
    answer_with(user, np.arange(1000, 1_001_000))
    user.keys("End", "PgUp")
    chosen = user.photos.current
    top = user.grid.rect_of(user.photos.row_of(chosen)).top()
    assert len(user.grid.visible_rows()) < 50

    answer_with(user, np.arange(1000 - 20 * user.grid.page.columns, 1_001_000))
    assert user.photos.selected_ids().tolist() == [chosen]
    assert user.grid.rect_of(user.photos.row_of(chosen)).top() == top


def test_the_scrubber_jumps_to_a_year_and_a_heading_selects_its_month(user):
    answer_with(user, np.arange(1000, 1_001_000))
    scrubber, grid = user.window.results.scrubber, user.grid
    user.wait()
    QTest.mouseClick(scrubber, LEFT, NO_KEYS, QPoint(10, scrubber.year_heights()[2010] + 3))
    title = user.photos.sections.title(grid.section_at(QPoint(40, 0)))
    assert title.endswith("2010")
    QTest.mouseClick(grid.viewport(), LEFT, NO_KEYS, QPoint(40, 0))
    taken = user.photos.results.taken[np.isin(user.photos.ids, user.photos.selected_ids())].tolist()
    assert {f"{each:%B %Y}" for each in taken} == {title} and len(taken) >= 28 * 96
    user.draw("Animal:Cat", 0, 0, 1, 1)
    user.wait()
    assert not scrubber.isVisible() and grid.verticalScrollBar().isVisible()


@given(
    st.integers(200, 3000),
    st.integers(80, 480),
    st.lists(st.integers(1, 12), max_size=5),
    st.integers(0, 30),
    st.booleans(),
)
def test_each_photo_is_found_where_it_is_put(width, size, sections, weaker, headed):
    matches, starts = sum(sections), np.cumsum([0, *sections[:-1]]) if headed and sections else None
    page = GridGeometry(width, size, matches + weaker, matches, weaker > 0, starts)
    for index in range(page.count):
        rect = page.rect(index)
        assert page.index_at(rect.topLeft()) == page.index_at(rect.bottomRight()) == index
        assert rect.right() < width and rect.bottom() < page.height
        assert not rect.intersects(page.divider)
        assert 0 <= page.lines_away(index, -1) <= index <= page.lines_away(index, 1) < page.count
