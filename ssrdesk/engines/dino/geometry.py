"""Arrays of boxes, each x0, y0, x1, y1 along the last axis."""

import numpy as np

from ssrdesk.arrays import Array


def areas(edges: Array) -> Array:
    return (edges[..., 2] - edges[..., 0]) * (edges[..., 3] - edges[..., 1])


def overlap_ratios(some: Array, others: Array) -> Array:
    """(some, others): intersection over union."""
    left, top, right, bottom = some.T[:, :, None]
    widths = np.minimum(right, others[:, 2]) - np.maximum(left, others[:, 0])
    heights = np.minimum(bottom, others[:, 3]) - np.maximum(top, others[:, 1])
    shared = np.maximum(widths, 0) * np.maximum(heights, 0)
    return shared / (areas(some)[:, None] + areas(others) - shared + 1e-9)
