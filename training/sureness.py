"""Fits the layer that says how sure it is that a group of proposals is a thing."""

from collections.abc import Iterable

import numpy as np
from sklearn.linear_model import LogisticRegression

from ssrdesk.arrays import Array
from ssrdesk.engines.dino.geometry import overlap_ratios
from ssrdesk.engines.dino.grouping import IN_FAMILY, Groups
from training.boxes import Boxes

FOUND = 0.3  # the overlap from which a group has found a box
LABELLED = 0.75  # the share of a group's kinds that a photo must have labels for


def fit_sureness(held_out: Iterable[tuple[Groups, Boxes]]) -> dict[str, Array]:
    """On views that the head has not seen: of its own, it is too sure."""
    signs, rights = [], []
    for groups, boxes in held_out:
        is_judged = groups.kind_shares @ boxes.complete.all(axis=0) >= LABELLED
        signs.append(groups.signs[is_judged])
        rights.append(_are_right(groups, boxes)[is_judged])
    fitted = LogisticRegression(max_iter=500).fit(np.concatenate(signs), np.concatenate(rights))
    return {"sureness.weight": fitted.coef_[0], "sureness.bias": fitted.intercept_}


def _are_right(groups: Groups, boxes: Boxes) -> Array:
    """Each box goes to the strongest group that finds it."""
    may_be = (boxes.kinds @ IN_FAMILY).T[groups.families] * (boxes.weights > 0.5) > 0
    overlaps = overlap_ratios(groups.edges, boxes.edges) * may_be
    rights = np.zeros(len(overlaps), bool)
    for group, row in enumerate(overlaps):
        if row.max(initial=0) > FOUND:
            rights[group], overlaps[:, row.argmax()] = True, 0
    return rights
