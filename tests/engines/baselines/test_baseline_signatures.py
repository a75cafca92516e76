import numpy as np
import pytest
from PIL import Image

from ssrdesk.engines.baselines import coherence, cto, histograms, keyblock
from ssrdesk.engines.baselines.histograms import WHOLE_PHOTO


def test_colour_bins_cut_each_channel_evenly():
    photo = Image.fromarray(np.array([[[0, 0, 0], [63, 64, 128], [255, 255, 255]]], np.uint8))
    assert histograms.colour_bins(photo, 4).tolist() == [[0, 0 * 16 + 1 * 4 + 2, 63]]


def test_sparse_keeps_the_fullest_bins():
    assert histograms.sparse(np.array([0, 7, 1, 9], np.uint16), 2).tolist() == [[3, 1], [9, 7]]


def test_intersection_is_the_share_of_the_example_that_is_matched():
    photos = np.array([[1, 1, 2], [0, 0, 4], [3, 1, 0]], np.uint16)
    assert histograms.intersection(photos[2], photos).tolist() == [0.5, 0, 1]


def test_sparse_intersection_equals_the_dense_one_when_nothing_is_dropped():
    values = np.random.default_rng(0).integers(0, 50, (300, 3, 8))
    dense = np.array([[histograms.histogram(block, 50) for block in photo] for photo in values])
    sparse = histograms.sparse(dense, 8)
    expected = histograms.intersection(dense[0].ravel(), dense.reshape(300, -1))
    assert histograms.sparse_intersection(sparse[0], sparse) == pytest.approx(expected)


def test_coherence_tells_a_patch_from_as_many_specks():
    colours = np.zeros((20, 20), int)
    colours[:2, :2] = 5  # four pixels are 1%
    colours[10, 0:8:2] = 5
    shares = coherence.coherence_vector(colours) / WHOLE_PHOTO
    assert shares[[0, 5, 64, 64 + 5]] == pytest.approx([0, 0.01, 0.98, 0.01], abs=1e-4)


def test_blocks_are_squares_and_take_the_nearest_keyblock():
    rgb = np.zeros((5, 9, 3))
    rgb[:, 4:] = 0.8
    keyblocks = np.repeat([[1.0], [0.1], [0.7]], 48, axis=1)
    assert keyblock.encode(keyblock.blocks(rgb), keyblocks).tolist() == [1, 2]


def test_cto_keeps_colour_and_texture_by_block():
    pixels = np.zeros((240, 360, 3), np.uint8)
    pixels[:60, 270:, 0] = 255
    pixels[180:, :90] = 255 * (np.arange(90) // 3 % 2)[:, None]
    photo = Image.fromarray(pixels)
    colours = cto.colour_signature(photo)
    assert colours[3, :, 0].tolist() == [12 * 13**2, WHOLE_PHOTO]
    assert colours[12, :, :2].tolist() == [[0, 13**3 - 1], [WHOLE_PHOTO // 2] * 2]
    assert cto.texture_signature(photo).sum(axis=1).argmax() == 12


def test_texture_distance_divides_each_feature_by_its_deviation():
    example, photos = np.array([[1.0, 1], [0, 0]]), np.array([[[3.0, 0], [0, 2]]])
    assert cto.texture_distance(example, photos, np.array([2, 0.5])).tolist() == [2 / 2 + 1 / 0.5 + 2 / 0.5]


def test_fusion_is_four_parts_colour_to_one_of_texture():
    assert cto.fuse(np.array([1, 0.5, 0]), np.array([0, 10, 5])) == pytest.approx([1, 0.4, 0.1])
