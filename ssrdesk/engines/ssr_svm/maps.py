"""Sections 3.3 to 3.5: from detection maps to the index, and revising the index.

A map is (rows, columns, classes). Further axes, such as one of photos, may lie before the last.
"""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from ssrdesk.arrays import Array, overlaps


def reconcile(detections: Sequence[Array]) -> Array:
    """Section 3.3: the reconciled detection map (RDM), from the map of each window size, smallest first."""
    return reduce(_reconcile_pair, reversed(detections))


def aggregate(rdm: Array, rows: int, columns: int) -> Array:
    """Eq. 3: the spatial aggregation map (SAM). A node that two blocks share counts in each by its area."""
    down, across = _averaging(rdm.shape[0], rows), _averaging(rdm.shape[1], columns)
    return np.tensordot(down, np.tensordot(across, rdm, (1, 1)), (1, 1))


def add_detector(index: Array, found: Array) -> Array:
    """Eq. 4, (..., classes + 1). `found` is (..., 1): |X| / |Z|, the new class's share of each block."""
    return np.concatenate([index * (1 - found), found], axis=-1)


def replace_detector(index: Array, j: int, found: Array) -> Array:
    """Eq. 5, (..., classes). Where class j had a whole block, the others share what it gives up evenly."""
    others = np.delete(index, j, axis=-1) + np.float32(1e-12)
    others *= (1 - found) / others.sum(axis=-1, keepdims=True)
    return np.insert(others, j, found[..., 0], axis=-1)


def _reconcile_pair(larger: Array, smaller: Array) -> Array:
    """Each window takes the vector of the most confident of the four larger ones over it, if that is more
    confident than its own. At an edge there are fewer."""
    padded = np.pad(larger, [(1, 1), (1, 1)] + [(0, 0)] * (larger.ndim - 2))
    rho = padded.max(axis=-1, keepdims=True)
    vectors, confidence = smaller, smaller.max(axis=-1, keepdims=True)
    for down, across in np.ndindex(2, 2):
        over = np.s_[down : down + smaller.shape[0], across : across + smaller.shape[1]]
        vectors = np.where(confidence < rho[over], padded[over], vectors)
        confidence = np.maximum(confidence, rho[over])
    return vectors


def _averaging(nodes: int, blocks: int) -> Array:
    weights = np.stack([overlaps(i / blocks, (i + 1) / blocks, nodes) for i in range(blocks)])
    return weights / weights.sum(axis=1, keepdims=True)
