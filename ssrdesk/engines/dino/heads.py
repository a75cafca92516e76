"""The trained layers on top of DINOv2. `training/` makes them, and resources/MODEL_CARD.md describes them."""

import hashlib
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ssrdesk.arrays import Array, sigmoid, softmax, unit
from ssrdesk.models.dino import DEVIATION, GRID, MEAN, WIDTH, Features
from ssrdesk.models.runtime import Network

INPUTS = 3 * WIDTH + 3
PROPOSALS = 2  # for each patch, since a racket and its player can share one
PLACE_VALUES = 6
CELL_CENTRES = ((np.indices((GRID, GRID)).reshape(2, -1).T[:, ::-1] + 0.5) / GRID).astype(np.float32)
_PROPOSAL_CENTRES = CELL_CENTRES.repeat(PROPOSALS, axis=0)
_USUAL_SIZES = np.tile(np.array([[0.1], [0.35]], np.float32), (GRID**2, 1))
GRAPH = Path(str(files("ssrdesk.resources").joinpath("head.onnx")))


class Proposals(NamedTuple):
    """Boxes in which there may be things."""

    rates: Array  # (proposals, THING_KINDS): how many of each kind to expect
    rightness: Array  # (proposals, FAMILIES): the chance that the box fits a thing of each
    edges: Array  # (proposals, 4)
    spreads: Array  # (proposals, 2): how far off the edges may be, across and down


class Head:
    def __init__(self, graph: Path) -> None:
        self._network = Network(graph)

    def __call__(self, features: Features) -> tuple[Array, Proposals]:
        """The map, as (GRID², CLASSES) shares, and the proposals."""
        icons, kinds, places, rightness = self._network(head_inputs(features))
        rates, rightness = (sigmoid(each).reshape(GRID**2 * PROPOSALS, -1) for each in (kinds, rightness))
        return softmax(icons), Proposals(rates, rightness, *decode_places(places))


def graph_note(graph: bytes) -> dict[str, str]:
    """The other trained layers build on one graph's results, and say which."""
    return {"graph": hashlib.sha256(graph).hexdigest()[:12]}


def head_inputs(features: Features) -> Array:
    """(..., GRID², INPUTS)."""
    whole = np.broadcast_to(features.whole[..., None, :], features.patches.shape)
    return np.concatenate([features.patches, features.middle, whole, features.colours], axis=-1)


def decode_places(places: Any, library: Any = np) -> tuple[Any, Any]:
    """Each proposal's edges, and how far off they may be across and down. Training runs this in PyTorch."""
    values = places.reshape(*places.shape[:-2], -1, PLACE_VALUES)
    usual = library.asarray(_USUAL_SIZES)
    sizes = usual * library.exp(values[..., 2:4].clip(max=3))
    centres = library.asarray(_PROPOSAL_CENTRES) + 0.5 * usual * values[..., :2]
    edges = library.concatenate([centres - sizes / 2, centres + sizes / 2], axis=-1)
    return edges, 0.004 + sizes * (0.015 + 0.2 * library.exp(values[..., 4:].clip(max=3)))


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
