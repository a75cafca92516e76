"""Section 4.2: the categories that best interpret a photo's regions.

A set of categories is written as a number, with bit j for category j.
"""

from typing import NamedTuple

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.context import statistics
from ssrdesk.engines.context.categories import UNKNOWN
from ssrdesk.engines.context.regions import Regions

BETA, GAMMA = 10, 0.05


class Content(NamedTuple):
    categories: Array  # (regions,), with UNKNOWN for those that have no possible category
    total_score: float


def weights(shares: Array, compatibility: Array, probabilities: Array) -> Array:
    """w(R_i, SC_j): (regions, categories + 1). A region's share of the photo, raised for the categories that
    its shape and position suit and lowered for the others, so that its w × P still add up to that share."""
    usual = (compatibility * probabilities).sum(axis=1, keepdims=True)
    return shares[:, None] * compatibility / np.where(usual > 0, usual, 1)


def prob_score_terms(regions: Regions, trained: statistics.Statistics) -> Array:
    """Definition 4: (regions, categories) w × P. A tuple's ProbScore is the sum of one from each row."""
    probabilities = statistics.probabilities(trained.cell_category, regions.entries)
    compatibility = statistics.compatibility(regions.descriptors, trained.means, trained.deviations)
    return (weights(regions.shares, compatibility, probabilities) * probabilities)[:, :UNKNOWN]


def context_scores(bi: Array, tri: Array) -> Array:
    """Definition 3 for every set: (2 ** categories,). A category that several regions have counts once.
    Norm is what B + βT would be if every factor were one."""
    members = _members(len(bi))
    p, q, r = np.indices(tri.shape)

    def weighted_sum(bi: Array, tri: Array) -> Array:
        pairs = np.einsum("pq,sp,sq->s", np.triu(bi, 1), members, members)
        triples = np.einsum("pqr,sp,sq,sr->s", tri * (p < q) * (q < r), members, members, members)
        return pairs + BETA * triples

    return weighted_sum(bi, tri) / np.maximum(weighted_sum(np.ones_like(bi), np.ones_like(tri)), 1)


def content(terms: Array, possible: Array, contexts: Array) -> Content:
    """Definitions 5 and 6, exactly, from (regions, categories) terms and which of them are possible.

    Context depends only on the set of categories in a tuple, so it is enough to keep the best ProbScore of
    each set, a region at a time: regions × sets × categories steps in place of categories ** regions."""
    count = terms.shape[1]
    members, sets = _members(count), np.arange(2**count)[:, None]
    # A region of category j reaches a set that has j, either from that set or from that set without j.
    without = sets & ~(1 << np.arange(count))
    best, steps = np.where(sets[:, 0] == 0, 0, -np.inf), []
    for region in np.flatnonzero(possible.any(axis=1)):
        before = np.where(best[without] > best[sets], without, sets)
        scores = np.where(members & possible[region], best[before] + terms[region], -np.inf)
        best = scores.max(axis=1)
        steps.append((region, scores.argmax(axis=1), before))

    totals = best + GAMMA * contexts
    categories, chosen = np.full(len(terms), UNKNOWN), totals.argmax()
    for region, category, before in reversed(steps):
        categories[region] = category[chosen]
        chosen = before[chosen, category[chosen]]
    return Content(categories, float(totals.max()))


def _members(count: int) -> Array:
    """(2 ** count, count): whether each set has each category."""
    return (np.arange(2**count)[:, None] >> np.arange(count)) % 2 == 1
