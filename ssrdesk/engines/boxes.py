"""Sums and peaks of a plane inside a box. A plane is (tiles, rows, columns, TILE) bytes: see `Column`."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from ssrdesk.arrays import Array, overlaps
from ssrdesk.query.model import Box


def coverage(plane: Array, box: Box) -> Array:
    """Eq. 3: the mean over the box, in 0..1. Each cell counts by the area of it that the box covers."""
    down, across = _weights(plane, box)
    columns = _span(across)
    total = sum(
        weight * across[columns] @ plane[:, rows, columns].sum(axis=1, dtype=np.uint16).astype(np.float32)
        for rows, weight in _runs(down)
    )
    return total / (255 * down.sum() * across.sum())


def peak(plane: Array, box: Box) -> Array:
    """The highest value in the box, in 0..1. A cell that the box only grazes counts for less."""
    down, across = (np.minimum(1.5 * weights / weights.max(), 1) for weights in _weights(plane, box))
    peaks = [
        plane[:, rows, columns].max(axis=(1, 2)) * np.float32(row_weight * column_weight / 255)
        for rows, row_weight in _runs(down)
        for columns, column_weight in _runs(across)
    ]
    return np.maximum.reduce(peaks)


def _weights(plane: Array, box: Box) -> tuple[Array, Array]:
    return overlaps(box.y0, box.y1, plane.shape[1]), overlaps(box.x0, box.x1, plane.shape[2])


def _span(weights: Array) -> slice:
    covered = np.flatnonzero(weights)
    return slice(covered[0], covered[-1] + 1)


def _runs(weights: Array) -> Iterator[tuple[slice, float]]:
    """Neighbouring cells of one weight, which whole-number arithmetic can then reduce together."""
    for weight, run in groupby(enumerate(weights.tolist()), lambda cell: cell[1]):
        cells = [index for index, _ in run]
        if weight:
            yield slice(cells[0], cells[-1] + 1), weight
