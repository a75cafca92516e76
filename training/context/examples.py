"""The training images, and the category of each of their regions."""

from typing import NamedTuple

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.context import pixels
from ssrdesk.engines.context.categories import CATEGORIES, UNKNOWN
from ssrdesk.engines.context.regions import REMOVED, Regions, segment
from ssrdesk.query.definitions import KEYWORDS
from training.classes import CLASSES, members
from training.photos import TrainingPhoto

SCENERY = 0.5  # the share of a photo that the categories must cover
STOCK = "corel5k"  # taken whole, as the paper's library is, so that white fur counts against snow
DARK, FEATURELESS = 0.12, 0.04  # the brightness and contrast below which a pixel is shading
NIGHT, SHADING = CATEGORIES.index("night"), CATEGORIES.index("shading")


class Example(NamedTuple):
    regions: Regions
    categories: Array  # (regions,), with UNKNOWN for those of no category


def icon_categories() -> Array:
    """(CLASSES, KEYWORDS) of zeros and ones. An icon goes to the keyword that names it before the one that
    names its superclass: the paper's sky has no sunset."""
    table = np.zeros((len(CLASSES), len(KEYWORDS)), np.float32)
    named = [(icon, column) for column, icons in enumerate(KEYWORDS.values()) for icon in icons]
    for icon, column in sorted(named, key=lambda pair: ":" in pair[0]):
        table[members(icon)] = np.arange(len(KEYWORDS)) == column
    return table


def is_training_image(photo: TrainingPhoto, shares: Array) -> bool:
    """`shares` is (side, side, KEYWORDS)."""
    return photo.collection == STOCK or bool(shares.sum(axis=2).mean() > SCENERY)


def features_of(photo: TrainingPhoto) -> Array:
    return pixels.feature_vectors(pixels.working_pixels(photo.open()))


def make_example(features: Array, shares: Array, codebook: Array) -> Example:
    regions = segment(features, codebook)
    by_pixel = np.dstack([pixels.resample(shares, features.shape), is_shading(features)])
    return Example(regions._replace(numbers=np.empty(0)), region_categories(regions.numbers, by_pixel))


def is_shading(features: Array) -> Array:
    dark = features[..., pixels.COLOUR] @ pixels.LUMA < DARK
    return dark & (features[..., pixels.CONTRAST] < FEATURELESS)


def region_categories(numbers: Array, shares: Array) -> Array:
    """What covers more than half of each region, from (height, width, CATEGORIES). Shading overrules all but
    night."""
    kept = numbers != REMOVED
    sums = np.column_stack([np.bincount(numbers[kept], plane) for plane in shares[kept].T])
    covers = sums / np.bincount(numbers[kept])[:, None] > 0.5
    covers[covers[:, SHADING] & ~covers[:, NIGHT], :SHADING] = False
    return np.where(covers.any(axis=1), covers.argmax(axis=1), UNKNOWN)
