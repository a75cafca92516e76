"""Sections 2.3 and 4.1: the semantic codebook, and the tables counted over the training images."""

from collections.abc import Iterable

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.context import pixels
from ssrdesk.engines.context.categories import CATEGORIES, UNKNOWN
from ssrdesk.engines.context.content import prob_score_terms
from ssrdesk.engines.context.regions import INVALID
from ssrdesk.engines.context.statistics import Statistics
from training.context.examples import Example

CELL_THRESHOLD = 3e-5  # of the training pixels
NARROWEST_DEVIATION = 0.05
LEAST_TERM = 0.08
PROMINENT, CLAIMED = 0.15, 0.5


def semantic_codebook(images: Iterable[Array], threshold: float = CELL_THRESHOLD) -> Array:
    """The cells that hold more than this share of the pixels, edges aside. An image is its cells."""
    counts = np.sum([np.bincount(cells[cells != pixels.EDGE], minlength=pixels.CELLS) for cells in images], 0)
    return np.flatnonzero(counts > threshold * counts.sum())


def cell_category_table(entries: Array, categories: Array, size: int) -> Array:
    """Table 1: (size, categories + 1) from each region's entry and category."""
    table = np.zeros((INVALID + 1, UNKNOWN + 1))
    np.add.at(table, (entries, categories), 1)
    return table[:size]


def category_category_table(present: Array) -> Array:
    """Table 2, from whether each of (images, categories) is present."""
    return np.einsum("ni,nj,nk->ijk", *[present.astype(float)] * 3)


def fit_statistics(examples: list[Example], codebook: Array) -> Statistics:
    entries = np.concatenate([each.regions.entries for each in examples])
    descriptors = np.concatenate([each.regions.descriptors for each in examples])
    categories = np.concatenate([each.categories for each in examples])
    covered = np.stack([np.bincount(c, r.shares, UNKNOWN + 1)[:UNKNOWN] for r, c in examples])
    groups = [descriptors[categories == category] for category in range(UNKNOWN + 1)]
    groups = [group if len(group) else descriptors for group in groups] + [descriptors]
    counted = Statistics(
        codebook,
        cell_category_table(entries, categories, len(codebook)),
        category_category_table(covered > 0),
        means=np.stack([group.mean(axis=0) for group in groups]),
        deviations=np.maximum([group.std(axis=0) for group in groups], NARROWEST_DEVIATION),
        least_terms=np.zeros(len(CATEGORIES)),
    )
    largest = np.stack([prob_score_terms(each.regions, counted).max(axis=0, initial=0) for each in examples])
    return counted._replace(least_terms=least_terms(largest, covered))


def least_terms(largest: Array, covered: Array) -> Array:
    """LEAST_TERM, or less where a rare category would hardly ever be possible: it must be so in half as many
    images as show it prominently. Both arguments are (images, categories)."""
    claimed = CLAIMED * (covered > PROMINENT).mean(axis=0)
    reached = [np.quantile(terms, 1 - share) for terms, share in zip(largest.T, claimed, strict=True)]
    return np.minimum(reached, LEAST_TERM)
