"""How well the boxes that were found in photos fit one that was drawn from memory."""

import math

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.query.model import Box

# How far a drawn box is usually off: in its centre, and in the logarithm of its sides.
PLACE_ERROR, SIZE_ERROR = 0.08, 0.32
THINNEST = 0.02  # added to every side: nobody draws a sliver as thin as it is
TAILS = 4  # Student's degrees of freedom, since now and then a box is far off
OUTLINE_SPREAD = np.array(0.03, np.float32)


class FoundBoxes:
    """`edges` is (4, boxes), `spreads` says how far off those may be, and `chances` that each is there."""

    def __init__(self, edges: Array, spreads: Array, chances: Array) -> None:
        sides = edges[2:] - edges[:2] + THINNEST
        self._centres, self._log_sides = (edges[:2] + edges[2:]) / 2, np.log(sides)
        variance, area = spreads**2, sides[0] * sides[1]
        place = PLACE_ERROR**2 + variance
        size = SIZE_ERROR**2 + 2 * variance / area
        self._per_place, self._per_size = 1 / (TAILS * place), 1 / (TAILS * size)
        self._peaks = chances * (PLACE_ERROR**2 / place) * (SIZE_ERROR**2 / size)

    def fits(self, box: Box) -> Array:
        """1 for a sure box that is just as drawn. It runs at each move of the pointer, so works in place."""
        centre = (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2
        log_sides = math.log(box.x1 - box.x0 + THINNEST), math.log(box.y1 - box.y0 + THINNEST)
        errors = _squared_distances(self._centres, centre, self._per_place)
        errors += _squared_distances(self._log_sides, log_sides, self._per_size)
        errors += 1
        errors *= errors  # twice, for the power (TAILS + 4) / 2 of Student's density in four dimensions
        errors *= errors
        return np.divide(self._peaks, errors, out=errors)


def outlines(block: Array) -> Array:
    """For each row of a block of a plane: its highest share, then the edges around all that comes near it."""
    profiles = block.max(axis=1).astype(np.float32), block.max(axis=2).astype(np.float32)
    highest = profiles[0].max(axis=1)
    starts, ends = [], []
    for profile in profiles:
        is_there = (profile / (0.6 * highest[:, None] + 1) - 0.3).clip(0, 1)
        starts.append(1 - np.maximum.accumulate(is_there, axis=1).mean(axis=1))
        ends.append(np.maximum.accumulate(is_there[:, ::-1], axis=1).mean(axis=1))
    return np.stack([highest / 255, *starts, *np.maximum(starts, ends)], axis=-1).reshape(-1, 5)


def _squared_distances(points: Array, point: tuple[float, float], weights: Array) -> Array:
    across, down = points[0] - point[0], points[1] - point[1]
    across *= across
    down *= down
    across += down
    across *= weights
    return across
