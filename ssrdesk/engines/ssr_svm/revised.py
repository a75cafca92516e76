"""The index as Eq. 4 leaves it once taught icons are added. What is stored never changes."""

from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.ssr_svm.maps import add_detector
from ssrdesk.store.indexed import Indexed


def as_bytes(shares: Array) -> Array:
    return (255 * shares).round().astype(np.uint8)


def revise(index: Array, found: Sequence[Array]) -> Array:
    """(classes + icons, blocks, ...) bytes, from (classes, blocks, ...) and each icon's (blocks, ...)."""
    shares = np.moveaxis(index, 0, -1) / np.float32(255)
    shares = reduce(add_detector, (each[..., None] / np.float32(255) for each in found), shares)
    return np.moveaxis(as_bytes(shares), -1, 0)


class Revised(Indexed):
    """The same photos, with one column revised. `found` has a (tiles, blocks, TILE) plane for each icon."""

    def __init__(self, photos: Indexed, column: str, found: Sequence[Array]) -> None:
        super().__init__(photos.listing, photos.rows, photos.columns)
        tiles = (tile for segment in photos.rows.blocks(column) for tile in segment)
        self._column = column
        self._index = np.stack([revise(tile, shares) for tile, *shares in zip(tiles, *found, strict=True)])

    def compute(self, column: str, function: Callable[[Array], Array]) -> Array:
        if column != self._column:
            return super().compute(column, function)
        return self.pick(function(self._index).ravel())
