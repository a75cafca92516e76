import numpy as np
import pytest
from numpy.testing import assert_array_equal

from ssrdesk.engines import calibration
from ssrdesk.query.model import WHOLE, Box
from ssrdesk.store.derived import as_plane

CORNER = Box(0, 0, 0.5, 0.5)


def evidence(function, grids, *arguments):
    plane = as_plane((255 * np.array(grids)).round().astype(np.uint8))
    return function(plane, *arguments).ravel()[: len(grids)]


def even(share):
    return np.full((12, 12), share)


def one_cell(share, row=2, column=2):
    grid = even(0.0)
    grid[row, column] = share
    return grid


@pytest.mark.parametrize(("box", "enough"), [(CORNER, 0.4), (WHOLE, 0.08)])
def test_stuff_matches_from_a_share_that_falls_as_the_box_grows(box, enough):
    grids = [even(share) for share in (0, enough - 0.01, enough + 0.01, 1)]
    odds = evidence(calibration.stuff_evidence, grids, box)
    assert (odds > 0).tolist() == [False, False, True, True]
    assert np.isfinite(odds).all() and (np.diff(odds) > 0).all()


def test_one_cell_is_enough_for_a_thing_but_not_for_stuff():
    assert evidence(calibration.thing_evidence, [one_cell(0.3)], WHOLE, 0.08) > 0
    assert evidence(calibration.stuff_evidence, [one_cell(1)], WHOLE) < 0


def test_a_small_box_asks_more_of_a_thing_and_prefers_one_that_fills_it():
    grids = [one_cell(1, 9, 9), one_cell(0.3), one_cell(1), even(1)]
    odds = evidence(calibration.thing_evidence, grids, CORNER, 0.08)
    assert (odds > 0).tolist() == [False, False, True, True]
    assert (np.diff(odds) > 0).all()


@pytest.mark.parametrize("box", [CORNER, WHOLE])
def test_a_typed_or_taught_icon_must_be_plain_in_any_box(box):
    odds = evidence(calibration.free_evidence, [one_cell(0.55), one_cell(0.75)], box)
    assert (odds > 0).tolist() == [False, True]


def test_prominence_counts_for_nothing_in_half_a_photo():
    odds = np.array([-1.0, 1.0])
    assert_array_equal(calibration.with_prominence(odds, np.array([5.0, -5.0]), Box(0, 0, 1, 0.5)), odds)


@pytest.mark.parametrize("odds", [-2.0, 2.0])
def test_prominence_orders_whole_photos_and_carries_only_doubtful_ones_over_the_line(odds):
    prominence = np.linspace(-3.5, 3.5, 21)
    plain = calibration.with_prominence(np.full(21, odds), prominence, WHOLE)
    doubtful = calibration.with_prominence(np.full(21, odds / 10), prominence, WHOLE)
    assert (np.sign(plain) == np.sign(odds)).all() and (np.diff(plain) > 0).all()
    assert plain[10] == pytest.approx(odds)
    assert doubtful[0] < 0 < doubtful[-1]
