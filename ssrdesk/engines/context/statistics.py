"""Section 4.1: what is counted in the training images, and the probabilities and factors that follow."""

from typing import NamedTuple

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.context.categories import CATEGORIES, WITH_A_SHAPE
from ssrdesk.engines.context.regions import DESCRIPTORS, INVALID, SPATIAL

# (categories + 1, DESCRIPTORS): the descriptors that each category adopts. The last row is for anything else.
ADOPTED = np.array([[d in SPATIAL or c in WITH_A_SHAPE for d in DESCRIPTORS] for c in (*CATEGORIES, None)])
LOG_COMPATIBILITY = (-3, 1.5)  # the limits that keep position from overruling colour and texture


class Statistics(NamedTuple):
    """What resources/context.safetensors holds."""

    codebook: Array  # (entries,) cells
    cell_category: Array  # (entries, categories + 1): Table 1, and last the regions that are of no category
    category_category: Array  # (categories,) * 3: Table 2, with n_i at [i, i, i] and n_ij at [i, j, j]
    means: Array  # (categories + 2, DESCRIPTORS): of each category's regions, those of none, and all
    deviations: Array
    least_terms: Array  # (categories,): how much a region must add to ProbScore to be taken for each


def probabilities(cell_category: Array, entries: Array) -> Array:
    """P(i → SC_j): (regions, categories + 1). All zero for INVALID, and for an entry that made no region."""
    table = np.zeros((INVALID + 1, cell_category.shape[1]))
    table[: len(cell_category)] = cell_category / np.maximum(cell_category.sum(axis=1, keepdims=True), 1)
    return table[entries]


def bi_correlation(n: Array) -> Array:
    """Definition 1: (categories, categories) from the category-category table."""
    i, j = np.indices(n.shape[:2])
    return n[i, j, j] / np.maximum(n[i, i, i] + n[j, j, j] - n[i, j, j], 1)


def tri_correlation(n: Array) -> Array:
    """Definition 2: (categories, categories, categories)."""
    i, j, k = np.indices(n.shape)
    return n / np.maximum(n[i, i, i] + n[j, j, j] + n[k, k, k] - n[i, j, j] - n[i, k, k] - n[j, k, k] + n, 1)


def compatibility(descriptors: Array, means: Array, deviations: Array) -> Array:
    """(regions, categories + 1): how much likelier a region's descriptors are in each category than in
    regions at large, taking them as independent and normal."""
    log_densities = -(((descriptors[:, None] - means) / deviations) ** 2) / 2 - np.log(deviations)
    log_ratios = ((log_densities[:, :-1] - log_densities[:, -1:]) * ADOPTED).sum(axis=2)
    return np.exp(np.clip(log_ratios, *LOG_COMPATIBILITY))
