import numpy as np
import pytest

from ssrdesk.gui.state.display import Display
from ssrdesk.gui.state.navigation import Navigation, Page
from ssrdesk.gui.state.photo_list import PhotoList
from ssrdesk.library import Results
from ssrdesk.query.model import Query


@pytest.fixture
def photos():
    photos = PhotoList()
    ids, taken = np.array([10, 20, 30, 40]), np.zeros(4, "datetime64[s]")
    photos.answer(Query(), Results(ids, np.ones(4), 4, 4, 4, 0, taken, {}))
    photos.select_only(30)
    return photos


@pytest.fixture
def navigation(photos):
    navigation = Navigation(photos, Display())
    navigation.set_has_folders(True)
    return navigation


def test_the_viewer_opens_on_the_selection_and_leaves_its_photo_selected(navigation):
    navigation.open_viewer()
    navigation.step(1)
    assert navigation.chosen_ids() == [40] and not navigation.can_step(1)
    navigation.close_viewer()
    assert navigation.page.value is Page.BROWSER and navigation.chosen_ids() == [40]


def test_going_back_leaves_one_mode_at_a_time(navigation):
    navigation.open_viewer()
    navigation.full_screen.set(True)
    navigation.teaching.set(True)
    states = []
    for _ in range(3):
        navigation.go_back()
        states.append((navigation.teaching.value, navigation.full_screen.value, navigation.viewing))
    assert states == [(False, True, True), (False, False, True), (False, False, False)]


@pytest.mark.parametrize("was_full", [False, True])
def test_a_slideshow_gives_the_screen_back_as_it_was(navigation, was_full):
    navigation.full_screen.set(was_full)
    navigation.start_slideshow()
    assert navigation.bare
    navigation.close_viewer()
    assert not navigation.slideshow and navigation.full_screen.value == was_full


def test_the_viewer_moves_on_from_trashed_photos_until_none_is_left(navigation):
    navigation.open_viewer()
    navigation.leave_out([10, 30])
    assert (navigation.photo_id, navigation.row) == (40, 1)
    navigation.leave_out([20, 40])
    assert not navigation.viewing


def test_full_screen_hides_the_information_until_it_is_asked_for(navigation):
    navigation.toggle_information()
    assert navigation.viewing and navigation.shows_information
    navigation.full_screen.set(True)
    assert not navigation.shows_information
    navigation.toggle_information()
    assert navigation.shows_information


def test_the_last_folder_takes_the_viewer_with_it(navigation):
    navigation.start_slideshow()
    navigation.set_has_folders(False)
    assert navigation.page.value is Page.WELCOME and not navigation.full_screen
