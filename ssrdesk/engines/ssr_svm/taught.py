"""Section 3.5: a taught icon is one more SVM, which is run over features kept in the index.

Those are the features of 20 px cells, a byte each. Windows of 20, 40 and 60 px are pooled from them, at a
step of 20. A portrait's cells are stored transposed, so that all photos have one shape.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ssrdesk.arrays import Array, overlaps
from ssrdesk.engines.ssr_svm import detection, features, maps
from ssrdesk.engines.ssr_svm.queries import QBME_GRID, QBSI_GRID
from ssrdesk.query.model import WHOLE, Box

CELL = 20
GRID = (features.SHORT_SIDE // CELL, features.LONG_SIDE // CELL)
SIDES = (1, 2, 3)  # of the windows, in cells
INSIDE = 0.7  # the least share of a window that a box must cover for it to be an example
MOST_WINDOWS = 400  # right ones, and wrong ones, that are learned from
# Softer and stricter than the 26: a box holds background too, and reconciliation spreads each false alarm.
C, THRESHOLD = 1, 0.5
# The features that bytes 0 and 255 stand for: the mean and deviation of Y, I, Q and each Gabor magnitude.
_LOWEST = np.array([0, 0, -0.6, 0, -0.53, 0] + [0] * 60, np.float32)
_SPAN = np.array([1, 0.5, 1.2, 0.6, 1.06, 0.53] + [0.25] * 60, np.float32)
_ROOTED = ~np.isin(
    np.arange(66), [0, 2, 4]
)  # all but the colour means are mostly tiny: roots keep them apart


class Example(NamedTuple):
    cells: Array  # (12, 18, 66) bytes
    portrait: bool
    box: Box
    right: bool


def pack(smallest_windows: Array) -> Array:
    """(12, 18, 66) bytes from the features of a photo's 20 px windows, either way up."""
    z = smallest_windows[::2, ::2]
    scaled = np.clip(((z.swapaxes(0, 1) if len(z) > GRID[0] else z) - _LOWEST) / _SPAN, 0, 1)
    return (255 * np.where(_ROOTED, np.sqrt(scaled), scaled)).round().astype(np.uint8, order="C")


def unpack(cells: Array) -> list[Array]:
    """For each of SIDES, the (rows, columns, ..., 66) features of windows, from (12, 18, ..., 66) bytes."""
    scaled = cells / np.float32(255)
    z = _LOWEST + _SPAN * np.where(_ROOTED, scaled**2, scaled)
    mean, deviation = z[..., ::2], z[..., 1::2]
    table = features.summed_area_table(np.stack([mean, mean**2 + deviation**2], axis=2))
    statistics = (features.window_statistics(table, side) for side in SIDES)
    return [each.reshape(*each.shape[:-2], -1) for each in statistics]


def learn(examples: Sequence[Example], trained: dict[str, Array]) -> Array:
    """The (67, 67) form of an SVM for the windows in the right boxes, against those in the wrong boxes,
    those around the right ones, and a sample of the regions of the 26 SSRs."""
    right, wrong = [], []
    for example in examples:
        windows = np.concatenate([each.reshape(-1, 66) for each in unpack(example.cells)])
        covered = _covered(example)
        inside = windows[covered >= min(INSIDE, covered.max())]
        if example.right:
            right.append(inside)
        wrong.append(windows[covered == 0] if example.right else inside)
    # A whole photo is mostly background, so it counts only when no example has a box.
    boxed = [each.box != WHOLE for each in examples if each.right]
    positives = _sample([each for each, has_box in zip(right, boxed, strict=True) if has_box] or right)
    z = np.concatenate([positives, _sample(wrong), trained["background"]])
    points = detection.embed(z, trained["mean"], trained["deviation"]).astype(np.float64)
    labels = np.where(np.arange(len(z)) < len(positives), 1.0, -1.0)
    return detection.fold(points, fit_svm(detection.kernel(points, points), labels))


def fit_svm(gram: Array, labels: Array) -> Array:
    """Each example's coefficient in an SVM with squared slacks, by Newton's method in the primal. The
    kernel's constant does for a bias. This keeps scikit-learn's slow import out of a search."""
    support = np.ones(len(labels), bool)
    for _ in range(30):
        coefficients = np.zeros(len(labels))
        ridge = np.eye(support.sum()) / (2 * C)
        coefficients[support] = np.linalg.solve(gram[np.ix_(support, support)] + ridge, labels[support])
        support, before = labels * (gram @ coefficients) < 1, support
        if np.array_equal(support, before):
            break
    return coefficients


def found_shares(cells: Array, portrait: Array, form: Array, trained: dict[str, Array]) -> Array:
    """|X| / |Z| of Eq. 4, from (photos, 12, 18, 66) bytes and (photos,) flags. (photos, 16 + 9): the blocks
    of the 4×4 grid, then those of the 3×3."""
    points = (
        detection.embed(z, trained["mean"], trained["deviation"]) for z in unpack(np.moveaxis(cells, 0, 2))
    )
    rdm = maps.reconcile([detection.svm_outputs(each, form[None]) > THRESHOLD for each in points])[..., 0]
    grids = (maps.aggregate(rdm, grid, grid) for grid in (QBME_GRID, QBSI_GRID))
    upright = (np.where(portrait, shares.swapaxes(0, 1), shares) for shares in grids)
    return np.concatenate([shares.reshape(-1, len(cells)) for shares in upright]).T


def _covered(example: Example) -> Array:
    """The share of each window, in the order of `unpack`, that lies in the example's box."""
    spans = [(example.box.y0, example.box.y1), (example.box.x0, example.box.x1)]
    down, across = reversed(spans) if example.portrait else spans
    table = features.summed_area_table(np.outer(overlaps(*down, GRID[0]), overlaps(*across, GRID[1])))
    return np.concatenate([features.window_means(table, side).ravel() for side in SIDES]).round(4)


def _sample(groups: list[Array]) -> Array:
    """About as many windows from each example."""
    random, each = np.random.default_rng(0), -(-MOST_WINDOWS // len(groups))
    return np.concatenate([random.permutation(group)[:each] for group in groups])
