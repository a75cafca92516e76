"""Zhu, Zhang, Rao and Srihari's keyblocks: a photo is a histogram of its blocks' nearest codebook entries."""

from functools import cached_property

from PIL import Image

from ssrdesk.arrays import Array
from ssrdesk.engines.baselines.baseline import Baseline
from ssrdesk.engines.baselines.histograms import histogram, intersection
from ssrdesk.engines.context.pixels import working_pixels
from ssrdesk.engines.weights import Weights
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.rows import Column, Row, Schema

SIDE, KEYBLOCKS = 4, 512
TRAINED_FOR = {"block side": SIDE, "keyblocks": KEYBLOCKS}


def blocks(rgb: Array) -> Array:
    """(blocks, SIDE × SIDE × 3) from (height, width, 3), without the pixels that are left over."""
    rows, columns = rgb.shape[0] // SIDE, rgb.shape[1] // SIDE
    grid = rgb[: rows * SIDE, : columns * SIDE].reshape(rows, SIDE, columns, SIDE, 3)
    return grid.swapaxes(1, 2).reshape(rows * columns, -1)


def encode(vectors: Array, keyblocks: Array) -> Array:
    """The number of the keyblock nearest to each block."""
    return (vectors @ keyblocks.T - (keyblocks**2).sum(axis=1) / 2).argmax(axis=1)


class KeyblockEngine(Baseline):
    name = "keyblock"
    match = 0.35

    def __init__(self) -> None:
        self._codebook = Weights("keyblocks", TRAINED_FOR)

    @cached_property
    def schema(self) -> Schema:
        return Schema(self.name, (Column("counts", (KEYBLOCKS,), "<u2", self._codebook.stamp),))

    def describe(self, preview: Image.Image) -> Row:
        codes = encode(blocks(working_pixels(preview)), self._codebook.arrays["keyblocks"])
        return {"counts": histogram(codes, KEYBLOCKS)}

    def likeness(self, example: Row, photos: Indexed) -> Array:
        return photos.compute("counts", lambda counts: intersection(example["counts"], counts))
