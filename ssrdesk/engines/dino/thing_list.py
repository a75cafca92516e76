"""A photo's list of things, as it is stored: (FIELDS, MOST_THINGS) bytes."""

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.dino import colours
from ssrdesk.engines.dino.grouping import Groups

MOST_THINGS = 48
FAINTEST = 0.025  # the least chance that is worth keeping
LARGEST_SPREAD = 0.25
STAMP = "1"

# A thing's fields. It has its three likeliest kinds, each with its share. A chance of 0 is no thing.
CHANCE, SPREAD = 0, 1
KINDS, KIND_SHARES, EDGES = slice(2, 5), slice(5, 8), slice(8, 12)
COLOURS = slice(12, 12 + colours.PACKED)
FIELDS = COLOURS.stop

_PIXEL_CENTRES = (np.arange(colours.SIDE, dtype=np.float32) + 0.5) / colours.SIDE


def list_things(groups: Groups, chances: Array, pixels: Array, family_maps: Array) -> Array:
    """`pixels` are the photo's named colours, and `family_maps` says where on them each family may be."""
    kept = np.argsort(-chances)[: min(MOST_THINGS, np.count_nonzero(chances >= FAINTEST))]
    families, kind_shares, edges, spreads, _ = (part[kept] for part in groups)
    kinds = np.argsort(-kind_shares, axis=1)[:, : KINDS.stop - KINDS.start]
    fields = np.zeros((FIELDS, MOST_THINGS), np.uint8)
    used = fields[:, : len(kept)]
    used[CHANCE], used[SPREAD] = _as_bytes(chances[kept]), _as_bytes(spreads / LARGEST_SPREAD)
    used[KINDS], used[KIND_SHARES] = kinds.T, _as_bytes(np.take_along_axis(kind_shares, kinds, axis=1).T)
    used[EDGES] = _as_bytes(edges.T)
    used[COLOURS] = colours.pack(_colours(edges, pixels, family_maps[families]).T)
    return fields


def _colours(boxes: Array, pixels: Array, maps: Array) -> Array:
    """(things, COLOURS) shares. A box has background in its corners, so its middle counts most."""
    centres, sizes = (boxes[:, 2:] + boxes[:, :2]) / 2, boxes[:, 2:] - boxes[:, :2] + 1 / colours.SIDE
    nearness = (1 - np.square(2 * (_PIXEL_CENTRES - centres[..., None]) / sizes[..., None])).clip(min=0)
    weights = nearness[:, 1, :, None] * nearness[:, 0, None, :] * maps
    amounts = weights.reshape(-1, colours.SIDE**2) @ pixels.reshape(colours.SIDE**2, -1)
    return amounts / (amounts.sum(axis=1, keepdims=True) + 1e-9)


def _as_bytes(fractions: Array) -> Array:
    return (255 * fractions.clip(0, 1) + 0.5).astype(np.uint8)
