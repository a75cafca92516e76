"""Histograms in 16 bits, dense or sparse, and Swain and Ballard's intersection."""

import numpy as np
from PIL import Image

from ssrdesk.arrays import Array

WHOLE_PHOTO = 2**16 - 1  # what the counts of a histogram add up to, at most
ROWS_AT_ONCE = 256


def colour_bins(photo: Image.Image, levels: int) -> Array:
    """(height, width) bins of an RGB cube with `levels` to a side."""
    return (np.asarray(photo.convert("RGB"), np.intp) * levels // 256) @ [levels**2, levels, 1]


def histogram(values: Array, bins: int) -> Array:
    return (np.bincount(values.ravel(), minlength=bins) * WHOLE_PHOTO // values.size).astype(np.uint16)


def sparse(counts: Array, kept: int) -> Array:
    """(..., 2, kept): the numbers of the fullest of (..., bins), then their counts."""
    bins = np.argsort(~counts, axis=-1, kind="stable")[..., :kept]
    return np.stack([bins, np.take_along_axis(counts, bins, -1)], axis=-2).astype(np.uint16)


def intersection(example: Array, photos: Array) -> Array:
    """The share of the example's (bins,) that each of (photos, bins) has too."""
    return np.minimum(photos, example).sum(axis=1, dtype=np.float32) / example.sum(dtype=np.float32)


def sparse_intersection(example: Array, photos: Array) -> Array:
    """The same for (blocks, 2, kept) and (photos, blocks, 2, kept), block by block."""
    blocks = np.arange(len(example))[:, None]
    dense = np.zeros((len(example), 2**16), np.uint16)
    dense[blocks, example[:, 0]] = example[:, 1]
    shared = [
        np.minimum(dense[blocks, some[:, :, 0]], some[:, :, 1]).sum(axis=(1, 2), dtype=np.uint32)
        for some in np.split(photos, range(ROWS_AT_ONCE, len(photos), ROWS_AT_ONCE))
    ]
    return np.concatenate(shared) / example[:, 1].sum(dtype=np.float32)
