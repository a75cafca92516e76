"""A taught icon is a direction among the patch codes, learned from a few boxes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ssrdesk.arrays import Array, dot_bytes, overlaps, sigmoid, softmax, unit
from ssrdesk.models.dino import GRID
from ssrdesk.query.model import WHOLE, Box

CODE_LENGTH = 300  # a stored code is a unit vector times this, which about fills its bytes
RIDGE = 0.3
EDGE, SOFTNESS = 0.6, 0.1  # where a patch begins to be the icon, on a scale where its examples are 1


class Example(NamedTuple):
    codes: Array  # (GRID², width) bytes
    box: Box
    right: bool


def learn(examples: Sequence[Example]) -> Array:
    """The direction along which the right examples lie at about 1 and the wrong ones at about 0."""
    right = [each for each in examples if each.right]
    # A box has background in its corners, and a whole photo is mostly background. What the examples have
    # in common picks out the thing itself.
    boxed = [each for each in right if each.box != WHOLE] or right
    direction = unit(np.mean([unit(_inside(each.box) @ each.codes) for each in boxed], axis=0))
    for _ in range(2):
        things = np.stack([_likest(each, direction, 15 if each.box == WHOLE else 3) for each in right])
        direction = unit(things.mean(axis=0))
    known = things
    for _ in range(3):  # once one part of a wrong photo is ruled out, another may stand out
        wanted = np.arange(len(known)) < len(things)
        direction = known.T @ np.linalg.solve(known @ known.T + RIDGE * np.eye(len(known)), wanted)
        direction /= (things @ direction).mean()
        known = np.vstack(
            [known, *(_likest(each, unit(direction), 15) for each in examples if not each.right)]
        )
    return direction.astype(np.float32)


def shares(codes: Array, direction: Array) -> Array:
    """(photos, GRID, GRID) bytes from (photos, GRID², width) codes."""
    along = dot_bytes(codes, direction / np.float32(CODE_LENGTH))
    return (255 * sigmoid((along - EDGE) / SOFTNESS)).round().astype(np.uint8).reshape(-1, GRID, GRID)


def _inside(box: Box) -> Array:
    return np.outer(overlaps(box.y0, box.y1, GRID), overlaps(box.x0, box.x1, GRID)).ravel()


def _likest(example: Example, direction: Array, strictness: float) -> Array:
    """The mean of the patches in the example's box, weighted towards those that lie along `direction`."""
    codes = example.codes / CODE_LENGTH
    return unit((_inside(example.box) * softmax(strictness * codes @ direction)) @ codes)
