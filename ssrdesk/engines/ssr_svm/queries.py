"""Section 4: queries. Eq. 6 and 7 are in engines/similarity.py, and Eq. 10 to 13 in query/fuzzy.py."""

import numpy as np

from ssrdesk.arrays import Array, overlaps
from ssrdesk.query.model import Box

QBME_GRID, QBSI_GRID = 4, 3


def covered_blocks(box: Box) -> Array:
    """The set Z of Eq. 14, as positions among the 3×3 blocks: those that the box covers more than half of,
    or else the one that it covers most."""
    covered = np.outer(overlaps(box.y0, box.y1, QBSI_GRID), overlaps(box.x0, box.x1, QBSI_GRID)).ravel()
    return np.flatnonzero(covered > 0.5) if covered.max() > 0.5 else np.array([covered.argmax()])


def term_truth(index: Array, classes: list[int], box: Box) -> Array:
    """Eq. 8 by way of Eq. 14, and Eq. 9 if there are several classes: (tiles, TILE) truths from
    (tiles, classes, 9, TILE) bytes."""
    blocks = index[:, np.array(classes)[:, None], covered_blocks(box)]
    return blocks.mean(axis=2, dtype=np.float32).max(axis=1) / 255


def without_unlike(like: Array, unlike: Array) -> Array:
    """Not in the paper: a photo falls by how much nearer it is to an unwanted example than a wanted one."""
    return np.maximum(like - np.maximum(unlike - like, 0), 0)
