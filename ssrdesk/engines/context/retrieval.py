"""Section 4.3: photos that contain all the categories come first, by TotalScore, and the rest follow."""

from typing import NamedTuple

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.context.categories import UNKNOWN
from ssrdesk.engines.context.content import GAMMA

CUT = 0.5
DIMINISHING_FACTOR = 0.8
HIGHEST_TOTAL_SCORE = 1 + GAMMA


class Annotations(NamedTuple):
    contains: Array  # (photos, categories + 1): Content, and last whether a region is UNKNOWN
    total_scores: Array  # (photos,)
    evidence: Array  # (photos, categories): w × P summed over the regions, whatever they were taken for


def example_keywords(contains: Array, evidence: Array) -> Array:
    """(categories,): an example's Content or, if that is empty, the category with the most evidence."""
    return contains[:UNKNOWN] if contains[:UNKNOWN].any() else (evidence == evidence.max()) & (evidence > 0)


def truth(photos: Annotations, wanted: Array, unwanted: Array) -> Array:
    """(photos,) in 0..1, from two (categories,) masks. The set RI lies from CUT up. The rest go by the
    evidence for the wanted category that has least, less that for the unwanted ones."""
    contains = photos.contains[:, :UNKNOWN]
    retrieved = contains[:, wanted].all(axis=1) & ~contains[:, unwanted].any(axis=1)
    scores = photos.total_scores * np.where(photos.contains[:, UNKNOWN], DIMINISHING_FACTOR, 1)
    evidence = photos.evidence[:, wanted].min(axis=1, initial=1)
    nearness = evidence * np.maximum(1 - photos.evidence[:, unwanted].sum(axis=1), 0)
    return np.where(retrieved, CUT + (1 - CUT) * scores / HIGHEST_TOTAL_SCORE, 0.99 * CUT * nearness)
