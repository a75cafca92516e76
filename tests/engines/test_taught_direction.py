"""The default engine's taught icons, on patch codes that are made up."""

import numpy as np
import pytest

from ssrdesk.arrays import unit
from ssrdesk.engines.dino.taught import CODE_LENGTH, Example, learn, shares
from ssrdesk.models.dino import GRID
from ssrdesk.query.model import WHOLE, Box

COLLIE, GRASS, SAND, SNOW, OTHER = unit(np.random.default_rng(0).standard_normal((5, 96)))
WOLF = unit(COLLIE + 0.6 * OTHER)
MIDDLE = Box(0.25, 0.25, 0.75, 0.75)


def photo(thing, background):
    """The thing fills the middle 4×4 cells, so `MIDDLE` has more of the background in it."""
    patches = np.tile(background, (GRID, GRID, 1))
    patches[4:8, 4:8] = thing
    patches += 0.01 * np.random.default_rng(1).standard_normal(patches.shape)
    return (CODE_LENGTH * unit(patches)).round().clip(-127, 127).astype(np.int8).reshape(GRID**2, -1)


def found(direction, codes):
    return shares(codes[None], direction)[0] > 127


@pytest.fixture
def boxes():
    return [Example(photo(COLLIE, background), MIDDLE, True) for background in (GRASS, SAND, SNOW)]


def test_what_the_boxes_have_in_common_is_found_and_their_backgrounds_are_not(boxes):
    direction = learn(boxes)
    cells = found(direction, photo(COLLIE, OTHER))
    assert cells[4:8, 4:8].all() and cells.sum() == 16
    assert not found(direction, photo(SAND, GRASS)).any()


def test_a_wrong_example_rules_out_its_like_and_keeps_the_right_ones(boxes):
    assert found(learn(boxes), photo(WOLF, SAND)).any()
    direction = learn([*boxes, Example(photo(WOLF, GRASS), WHOLE, False)])
    assert not found(direction, photo(WOLF, SAND)).any()
    assert found(direction, photo(COLLIE, SAND)).sum() == 16


def test_a_whole_photo_that_is_marked_right_does_not_teach_its_background(boxes):
    direction = learn([*boxes, *[Example(photo(COLLIE, OTHER), WHOLE, True)] * 5])
    assert found(direction, photo(COLLIE, OTHER)).sum() == 16
