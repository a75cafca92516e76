"""Lim and Jin's fuzzy logic, over one truth value in 0..1 for each photo."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import reduce

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.query.model import Layout, Term


def complement(truth: Array) -> Array:
    """Eq. 11."""
    return 1 - truth


def all_of(truths: Iterable[Array]) -> Array:
    """Eq. 12."""
    return reduce(np.minimum, truths)


def any_of(truths: Iterable[Array]) -> Array:
    """Eq. 13."""
    return reduce(np.maximum, truths)


def literal_truth(term: Term, truth: Callable[[Term], Array]) -> Array:
    """`truth` is only ever asked about terms that are not negated."""
    return complement(truth(replace(term, negated=False))) if term.negated else truth(term)


def layout_truth(layout: Layout, truth: Callable[[Term], Array]) -> Array:
    """Eq. 10, for a layout with at least one term."""
    return any_of(all_of(literal_truth(term, truth) for term in conjunct) for conjunct in layout if conjunct)
