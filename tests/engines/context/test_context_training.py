import numpy as np
import pytest

from ssrdesk.engines.context.categories import CATEGORIES, UNKNOWN
from ssrdesk.engines.context.pixels import EDGE
from ssrdesk.engines.context.regions import INVALID, REMOVED
from training.classes import CLASSES
from training.context import examples, tables


def test_the_codebook_keeps_the_fuller_cells_and_no_edges():
    images = [np.repeat([3, 8, EDGE], [5, 1, 50]), np.repeat([8, 20], [3, 1])]
    assert tables.semantic_codebook(images, threshold=0.1).tolist() == [3, 8]


def test_the_cell_category_table_counts_regions():
    table = tables.cell_category_table(np.array([0, 0, 0, 1, INVALID]), np.array([2, 2, UNKNOWN, 0, 0]), 2)
    assert (table[0, 2], table[0, UNKNOWN], table[1, 0], table.sum()) == (2, 1, 1, 4)


def test_the_category_category_table_counts_images():
    n = tables.category_category_table(np.array([[1, 1, 1], [1, 1, 0], [1, 0, 0]], bool))
    assert (n[0, 0, 0], n[0, 1, 1], n[1, 2, 2], n[0, 1, 2]) == (3, 2, 1, 1)


def test_a_rare_category_needs_a_smaller_term():
    largest = np.linspace([0, 0], [1, 0.01], 100)
    covered = np.repeat([[1, 1], [0, 0]], [20, 80], axis=0)
    assert tables.least_terms(largest, covered) == pytest.approx([tables.LEAST_TERM, 0.009])


def test_an_icon_is_in_one_category_at_most():
    table = examples.icon_categories()
    icons = ["Sky:Blue", "Sky:Sunset", "Water:Sea", "Water:River", "Building:Old"]
    found = [[CATEGORIES[c] for c in np.flatnonzero(table[CLASSES.index(icon)])] for icon in icons]
    assert found == [["sky"], ["sunset"], ["water"], ["falls_river"], []]


def test_a_region_takes_what_covers_most_of_it():
    shares = np.zeros((1, 6, 10))
    shares[0, :3, 2] = [1, 0.2, 0.4]
    shares[0, 3, [2, examples.SHADING]] = shares[0, 4, [examples.NIGHT, examples.SHADING]] = 1
    found = examples.region_categories(np.array([[0, 0, 1, 2, 3, REMOVED]]), shares)
    assert found.tolist() == [2, UNKNOWN, examples.SHADING, examples.NIGHT]
