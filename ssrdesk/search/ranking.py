"""From scores to ranked photo ids."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ssrdesk.arrays import Array

Order = Literal["best", "newest", "oldest"]


@dataclass(frozen=True, eq=False)
class Results:
    ids: Array  # every photo that was searched, but for the examples
    scores: Array
    matches: int  # the first so many match; the rest are weaker, best first
    searched: int  # fewer than `total` until indexing has reached them all
    total: int
    milliseconds: float
    taken: Array  # each one's local time, as datetime64
    collapsed: dict[int, int]  # by id, how many copies or burst shots a result stands for besides itself


def rank(scores: Array, match: float, order: Order) -> tuple[Array, int]:
    """The positions of `scores`, which are newest first, in the order asked for; and how many match."""
    ranked, matches = _best_first(scores), int(np.count_nonzero(scores >= match))
    if order != "best":
        ranked[:matches] = np.sort(ranked[:matches])[:: 1 if order == "newest" else -1]
    return ranked, matches


def _best_first(scores: Array) -> Array:
    """Equal scores keep their order. NumPy's stable sort is a fast radix sort only for 16 bits, so a
    score's bits, which order as it does, are sorted in two halves."""
    bits = ~np.abs(scores, dtype=np.float32).view(np.uint32)
    order = np.argsort(bits.astype(np.uint16), kind="stable")
    return order[np.argsort((bits[order] >> 16).astype(np.uint16), kind="stable")]
