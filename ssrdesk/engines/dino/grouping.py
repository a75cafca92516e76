"""Joins the head's proposals, of which several fall on each thing, into things."""

from typing import NamedTuple

import numpy as np

from ssrdesk.arrays import Array, best
from ssrdesk.engines.dino.geometry import areas, overlap_ratios
from ssrdesk.engines.dino.heads import Proposals
from ssrdesk.query.things import FAMILIES, THING_KINDS

MOST_PROPOSALS = 192
FAINTEST_PROPOSAL, FAINTEST_GROUP = 0.004, 0.015  # as rates
SAME_THING = 0.55  # the overlap from which two proposals of a family are one thing
IN_FAMILY = np.array([[kind.family == name for name in FAMILIES] for kind in THING_KINDS], np.float32)


class Groups(NamedTuple):
    """The strongest first."""

    families: Array
    kind_shares: Array  # (groups, THING_KINDS)
    edges: Array
    spreads: Array
    signs: Array  # (groups, signs) that each is a thing of its own, which a trained layer weighs


def group_proposals(proposals: Proposals) -> Groups:
    family_rates = (proposals.rates @ IN_FAMILY).ravel()
    chosen = np.flatnonzero(family_rates > FAINTEST_PROPOSAL)
    chosen = chosen[best(family_rates[chosen], MOST_PROPOSALS)]
    numbers, families = np.divmod(chosen, len(FAMILIES))
    rates, edges, spreads = (
        family_rates[chosen],
        proposals.edges[numbers].clip(0, 1),
        proposals.spreads[numbers],
    )

    leaders, members = _group(rates, families, edges + np.hstack([-spreads, spreads]))
    totals = members @ rates
    order = np.argsort(-totals)[: np.count_nonzero(totals >= FAINTEST_GROUP)]
    leaders, members, totals = leaders[order], members[order] / totals[order, None], totals[order]

    weights, kind_rates = members * rates, proposals.rates[numbers] * IN_FAMILY.T[families]
    families, edges, spreads = families[leaders], weights @ edges, weights @ spreads.mean(axis=1)
    rightness = weights @ proposals.rightness.ravel()[chosen]
    signs = _signs(families, edges, spreads, totals, rightness)
    return Groups(families, members @ kind_rates, edges, spreads, signs)


def _group(rates: Array, families: Array, edges: Array) -> tuple[Array, Array]:
    """Each group's leader, and (groups, proposals) with 1 for its members. The best supported lead."""
    alike = (overlap_ratios(edges, edges) > SAME_THING) & (families[:, None] == families)
    is_free, leaders, members = np.ones(len(edges), bool), [], []
    for leader in np.argsort(-(alike @ rates + rates)).tolist():
        if is_free[leader]:
            leaders.append(leader)
            members.append(alike[leader] & is_free)
            is_free ^= members[-1]
    return np.array(leaders, int), np.array(members, np.float32).reshape(len(leaders), len(edges))


def _signs(families: Array, edges: Array, spreads: Array, rates: Array, rightness: Array) -> Array:
    """A group that overlaps a stronger one of its family may be only a second guess at that thing."""
    sizes, overlaps = areas(edges) + 1e-5, overlap_ratios(edges, edges)
    of_stronger = np.tril(families[:, None] == families, -1) * np.minimum(rates, 1)
    shared = of_stronger * overlaps * (sizes[:, None] + sizes) / (1 + overlaps)
    rivals = [of_stronger * overlaps, shared / sizes[:, None], shared / sizes]
    own = [np.log(rates), np.minimum(rates, 1.5), np.log((rightness + 1e-3) / (1.001 - rightness))]
    shape = [np.log(sizes), np.log(spreads / np.sqrt(sizes))]
    return np.stack([*own, *shape, *(each.max(axis=1, initial=0) for each in rivals)], axis=1)
