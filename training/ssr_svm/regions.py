"""The regions that the SVMs learn from: windows that lie within one SSR of a photo's label map."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ssrdesk.arrays import Array, overlaps
from ssrdesk.engines.ssr_svm.detection import SSRS
from ssrdesk.engines.ssr_svm.features import STEP, WINDOWS, normalise_size, window_features
from training.classes import CLASSES
from training.photos import TrainingPhoto

# The paper's superclasses cover these, though it has no SSR of their name.
NEAREST_SSR = {
    "Ground:Road": "Ground:Floor",
    "Water:Sea": "Water:River",
    "Water:Falls": "Water:River",
    "Mountain:Snowy": "Mountain:Far",
    "Sky:Sunset": "Sky:Cloudy",
}
_TO_SSRS = np.array([[NEAREST_SSR.get(name, name) == ssr.name for ssr in SSRS] for name in CLASSES], "f4")
PURITY = 0.75  # the least share of a region that its SSR covers
MASKED = 0.9  # the least share of a region from the masks that people labelled
FEWEST_PHOTOS = 10  # an SSR with masks in fewer than this takes model-labelled regions too
MODEL_LABELLED = 100  # so many of them


class Region(NamedTuple):
    photo: int
    ssr: int
    masked: bool
    scale: int  # which of WINDOWS
    row: int
    column: int


def candidates(number: int, size: tuple[int, int], labels: Array, by_people: Array) -> list[Region]:
    """In one photo of this normalised size, a random window for each SSR and window size that has any."""
    random = np.random.default_rng(number)
    planes = np.concatenate([labels @ _TO_SSRS, by_people], axis=-1).transpose(2, 0, 1)
    regions = []
    for scale, window in enumerate(WINDOWS):
        across, down = (_window_weights(side, window, len(labels)) for side in size)
        shares = down @ planes @ across.T
        for masked in (True, False):
            pure = (shares[:-1] >= PURITY) & ((shares[-1] >= MASKED) == masked)
            for ssr in np.flatnonzero(pure.any(axis=(1, 2))).tolist():
                regions.append(
                    Region(number, ssr, masked, scale, *random.choice(np.argwhere(pure[ssr])).tolist())
                )
    return regions


def choose(regions: list[Region]) -> list[Region]:
    """All those from the masks, so that an SSR is about as common in training as it is in photos."""
    random = np.random.default_rng(0)
    shuffled = [regions[i] for i in random.permutation(len(regions))]
    chosen = []
    for ssr in range(len(SSRS)):
        masked = [region for region in shuffled if region.ssr == ssr and region.masked]
        chosen += masked
        if len({region.photo for region in masked}) < FEWEST_PHOTOS:
            chosen += [region for region in shuffled if region.ssr == ssr and not region.masked][
                :MODEL_LABELLED
            ]
    return chosen


def region_features(photos: list[TrainingPhoto], regions: list[Region]) -> Array:
    """(regions, 66), just as indexing finds them."""
    by_photo = defaultdict(list)
    for position, region in enumerate(regions):
        by_photo[region.photo].append(position)
    found = {}
    for photo, positions in by_photo.items():
        windows = window_features(normalise_size(photos[photo].open()))
        for position in positions:
            region = regions[position]
            found[position] = windows[region.scale][region.row, region.column].copy()
    return np.stack([found[position] for position in range(len(regions))])


def _window_weights(side: int, window: int, cells: int) -> Array:
    starts = range(0, side - window + 1, STEP)
    weights = np.stack([overlaps(start / side, (start + window) / side, cells) for start in starts])
    return weights / weights.sum(axis=1, keepdims=True)
