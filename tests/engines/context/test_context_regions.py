import numpy as np
import pytest

from ssrdesk.engines.context import regions
from ssrdesk.engines.context.pixels import EDGE
from ssrdesk.engines.context.regions import INVALID, REMOVED


def test_a_cell_outside_the_codebook_is_invalid():
    assert regions.encode(np.array([9, 4, 5, EDGE]), np.array([4, 9])).tolist() == [1, 0, INVALID, EDGE]


def test_five_indices_dominate_and_edges_do_not_vote():
    indices = np.repeat([EDGE, 3, INVALID, 0, 8, 2, 6], [9, 7, 6, 5, 4, 3, 2])
    assert regions.dominant_indices(indices).tolist() == [3, INVALID, 0, 8, 2]


def test_other_pixels_join_the_closest_dominant_index():
    features = np.zeros((1, 6, 6))
    features[0, :, 0] = [0, 0, 0.6, 1, 0.7, 0.1]
    indices = np.array([[1, 1, 1, 2, 5, EDGE]])
    assert regions.reindex(indices, features, np.array([1, 2])).tolist() == [[1, 1, 1, 2, 2, 1]]


def test_components_under_200_pixels_are_removed():
    indices = np.zeros((20, 50), int)
    indices[:, :10] = indices[:, 40:] = 7
    indices[0, 40] = 0
    assert regions.large_components(indices)[10, [0, 20, 45]].tolist() == [0, 1, REMOVED]


def test_descriptors_of_an_upright_and_a_level_bar():
    numbers = np.full((40, 100), REMOVED)
    numbers[:, :10], numbers[10:15, 50:70] = 0, 1
    # A bar of n pixels has a variance of (n² - 1) / 12. 58 of 96 boundary pixels are the photo's.
    upright = [0.05, 0.5, 58 / 96, np.log(0.1), (99 / 1599) ** 0.5, 1]
    level = [0.6, 12.5 / 40, 0, np.log(0.025), (24 / 399) ** 0.5, 0]
    assert regions.descriptors(numbers) == pytest.approx(np.array([upright, level]))


def test_segmentation_gives_each_region_its_entry():
    features = np.zeros((30, 30, 6))
    features[:10, :, 2] = 1  # blue without texture is cell 18
    features[20:, :, 0] = 1
    found = regions.segment(features, np.array([0, 18]))
    assert found.entries.tolist() == [1, 0, INVALID]
    assert found.shares == pytest.approx([1 / 3] * 3)


def test_a_photo_of_nothing_but_edge_is_one_invalid_region():
    assert regions.segment(np.ones((20, 20, 6)), np.array([0])).entries.tolist() == [INVALID]


def test_a_photo_may_have_no_region():
    found = regions.segment(np.zeros((10, 10, 6)), np.array([0]))
    assert found.descriptors.shape == (0, len(regions.DESCRIPTORS))
