"""Section 3: segmentation by the semantic codebook, and the regions' descriptors of section 4.1."""

from typing import NamedTuple

import numpy as np
from skimage.measure import label

from ssrdesk.arrays import Array
from ssrdesk.engines.context import pixels

INVALID = pixels.CELLS + 1  # the index of a cell that is not in the codebook
DOMINANT = 5
SMALLEST_REGION = 200
MOST_REGIONS = pixels.AREA // SMALLEST_REGION
REMOVED = -1
# How much each feature counts in the distance to an entry. Colour leads, as most re-indexed pixels are edges.
FEATURE_WEIGHTS = np.array([1, 1, 1, 0.1, 0.5, 0.05], np.float32)
SPATIAL, SHAPE = ("x", "y", "border", "size"), ("eccentricity", "axis")
DESCRIPTORS = SPATIAL + SHAPE


class Regions(NamedTuple):
    numbers: Array  # (height, width): each pixel's region, or REMOVED
    entries: Array  # (regions,): codebook indices, or INVALID
    shares: Array  # (regions,): of the photo
    descriptors: Array  # (regions, DESCRIPTORS)


def segment(features: Array, codebook: Array) -> Regions:
    """From (height, width, 6) features. `codebook` lists the cells that are entries."""
    indices = encode(pixels.cells(features), codebook)
    indices = reindex(indices, features, dominant_indices(indices))
    numbers = large_components(indices)
    kept = numbers != REMOVED
    entries = np.empty(numbers.max() + 1, np.intp)
    entries[numbers[kept]] = indices[kept]
    return Regions(numbers, entries, np.bincount(numbers[kept]) / numbers.size, descriptors(numbers))


def encode(cells: Array, codebook: Array) -> Array:
    """Each pixel's index in the codebook, or INVALID. Edges stay EDGE."""
    index_of = np.full(pixels.CELLS + 1, INVALID)
    index_of[codebook.astype(np.intp)], index_of[pixels.EDGE] = np.arange(len(codebook)), pixels.EDGE
    return index_of[cells]


def dominant_indices(indices: Array) -> Array:
    """The commonest, which may include INVALID but not EDGE."""
    counts = np.bincount(indices[indices != pixels.EDGE])
    commonest = np.argsort(-counts, kind="stable")[:DOMINANT]
    return commonest[counts[commonest] > 0]


def reindex(indices: Array, features: Array, dominant: Array) -> Array:
    """Footnote 3: every other pixel joins the dominant index whose pixels' mean is closest to it."""
    if not len(dominant):
        return np.full_like(indices, INVALID)
    weighted = features * FEATURE_WEIGHTS
    means = np.stack([weighted[indices == index].mean(axis=0) for index in dominant])
    closest = ((means**2).sum(axis=1) - 2 * weighted @ means.T).argmin(axis=-1)
    return np.where(np.isin(indices, dominant), indices, dominant[closest])


def large_components(indices: Array) -> Array:
    """(height, width) numbers of the 8-connected components, with REMOVED for the small ones."""
    components = label(indices, background=-1, connectivity=2)
    large = np.bincount(components.ravel()) >= SMALLEST_REGION
    return np.where(large, large.cumsum() - 1, REMOVED)[components]


def descriptors(numbers: Array) -> Array:
    """(regions, DESCRIPTORS): the centroid, the part of the boundary that is the photo's, the log of the
    share, the minor axis over the major, and the major axis's angle from level (0) to upright (1)."""
    kept = numbers != REMOVED
    region = numbers[kept]

    def mean(values: Array) -> Array:
        return np.bincount(region, values) / np.bincount(region)

    y, x = np.add(np.nonzero(kept), 0.5)
    dx, dy = x - mean(x)[region], y - mean(y)[region]
    major, minor, angle = pixels.eigensystem(mean(dx * dx), mean(dx * dy), mean(dy * dy))
    outside = REMOVED - 1
    padded = np.pad(numbers, 1, constant_values=outside)
    neighbours = np.stack([padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]])
    border = mean((neighbours == outside).any(axis=0)[kept]) / mean((neighbours != numbers).any(axis=0)[kept])
    height, width = numbers.shape
    spatial = [mean(x) / width, mean(y) / height, border, np.log(np.bincount(region) / numbers.size)]
    return np.column_stack([*spatial, np.sqrt(minor / major), np.abs(angle) / (np.pi / 2)])
