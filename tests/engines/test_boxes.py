import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose

from ssrdesk.engines.boxes import coverage, peak
from ssrdesk.query.model import Box
from tests.query.strategies import boxes

PLANE = np.random.default_rng(0).integers(0, 256, (2, 10, 10, 3), np.uint8)


@given(boxes)
def test_coverage_is_the_mean_over_the_area_that_a_box_covers(box):
    fine = PLANE[1, :, :, 2].repeat(100, axis=0).repeat(100, axis=1) / 255
    inside = fine[round(1000 * box.y0) : round(1000 * box.y1), round(1000 * box.x0) : round(1000 * box.x1)]
    assert coverage(PLANE, box)[1, 2] == pytest.approx(inside.mean(), abs=1e-3)


def test_a_peak_counts_less_where_the_box_only_grazes_it():
    plane = np.zeros((1, 10, 10, 1), np.uint8)
    plane[0, 5, 5] = 255
    found = [peak(plane, Box(0, 0, right, 1)).item() for right in (0.5, 0.52, 0.58, 1)]
    assert_allclose(found, [0, 0.3, 1, 1], atol=1e-5)
