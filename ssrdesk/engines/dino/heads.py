"""The trained layers on top of DINOv2. `training/` makes them, and resources/MODEL_CARD.md describes them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ssrdesk.arrays import Array, unit
from ssrdesk.models.dino import DEVIATION, GRID, MEAN, Features

_line = np.abs(np.arange(GRID)[:, None] - np.arange(GRID)) <= 1
_square = np.kron(_line, _line)
# Multiplying a grid of cells by this gives the mean of each cell's 3×3 neighbourhood.
NEIGHBOURS = (_square / _square.sum(axis=1, keepdims=True)).astype(np.float32)


def icon_logits(w: Mapping[str, Any], features: Any, neighbours: Any = NEIGHBOURS) -> Any:
    """(..., GRID², classes). Uses only what NumPy and PyTorch share, because training runs it too."""
    local = features.patches @ w["patches"] + features.middle @ w["middle"] + features.colours @ w["colours"]
    hidden = (local + features.whole[..., None, :] @ w["whole"] + w["bias1"]).clip(min=0)
    context = (hidden @ w["own"] + neighbours @ hidden @ w["around"] + w["bias2"]).clip(min=0)
    return (hidden + context) @ w["out"] + w["bias3"]


def summary(features: Features, shares: Array) -> Array:
    """All that is known of a photo as a whole: meaning, icons and colours. `shares` is (GRID², classes)."""
    red, green, blue = (features.colours * DEVIATION.T + MEAN.T).T
    grey = (red + green + blue) / 3
    colour_bins = (
        25 * np.digitize(grey, [0.25, 0.5, 0.75])
        + 5 * np.digitize(red - blue, [-0.15, -0.04, 0.04, 0.15])
        + np.digitize(green - grey, [-0.05, -0.015, 0.015, 0.05])
    )
    colours = np.bincount(colour_bins, minlength=100) / GRID**2
    parts = (
        unit(features.whole),
        unit(features.patches.mean(axis=0)),
        shares.mean(axis=0) ** 0.5,
        colours**0.5,
    )
    return np.concatenate(parts, dtype=np.float32)


def project(w: Mapping[str, Array], name: str, values: Array) -> Array:
    return values @ w[f"{name}.weight"] + w[f"{name}.bias"]
