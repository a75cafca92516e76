"""Lim and Jin's baseline (section 5.2): local colour histograms and local Gabor texture, fused."""

import numpy as np
from PIL import Image

from ssrdesk.arrays import Array, overlaps
from ssrdesk.engines.baselines.baseline import Baseline
from ssrdesk.engines.baselines.histograms import colour_bins, histogram, sparse, sparse_intersection
from ssrdesk.engines.ssr_svm import features
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.rows import Column, Row, Schema

GRID = 4
LEVELS, KEPT = 13, 128
TEXTURE_WIDTH = 2 * features.SCALES * features.ORIENTATIONS
COLOUR_WEIGHT, TEXTURE_WEIGHT = 0.8, 0.2
SAMPLE = 2000  # the most photos from which the deviations are worked out


def colour_signature(photo: Image.Image) -> Array:
    """(GRID², 2, KEPT): a sparse histogram of each block."""
    strips = np.vsplit(colour_bins(photo, LEVELS), GRID)
    blocks = [block for strip in strips for block in np.hsplit(strip, GRID)]
    return sparse(np.stack([histogram(block, LEVELS**3) for block in blocks]), KEPT)


def texture_signature(photo: Image.Image) -> Array:
    """(GRID², TEXTURE_WIDTH): the Gabor means and deviations of 20 × 20 windows, averaged over each block."""
    windows = features.window_features(photo)[features.WINDOWS.index(20)][..., features.TEXTURE]
    down, across = (
        np.stack([overlaps(i / GRID, (i + 1) / GRID, count) for i in range(GRID)]) * GRID / count
        for count in windows.shape[:2]
    )
    return (across @ np.tensordot(down, windows, 1)).reshape(GRID**2, -1)


def texture_distance(example: Array, photos: Array, deviations: Array) -> Array:
    """Manjunath and Ma's: city block, with each feature divided by its deviation over the library."""
    return (np.abs(photos - example) @ (1 / np.maximum(deviations, 1e-6))).sum(axis=1)


def fuse(colour_likeness: Array, distances: Array) -> Array:
    """The texture distances are brought into 0..1 by the largest of them."""
    return COLOUR_WEIGHT * colour_likeness + TEXTURE_WEIGHT * (1 - distances / max(distances.max(), 1e-6))


class CtoEngine(Baseline):
    name = "cto"
    match = 0.26
    sees_layout = True
    schema = Schema(
        name,
        (
            Column("colours", (GRID**2, 2, KEPT), "<u2", f"{LEVELS} levels"),
            Column("texture", (GRID**2, TEXTURE_WIDTH), "<f4", "20 px windows"),
        ),
    )

    def describe(self, preview: Image.Image) -> Row:
        photo = features.normalise_size(preview)
        return {"colours": colour_signature(photo), "texture": texture_signature(photo)}

    def likeness(self, example: Row, photos: Indexed) -> Array:
        sample = np.arange(0, len(photos), 1 + len(photos) // SAMPLE)
        deviations = photos.planes("deviations", lambda: photos.take("texture", sample).std(axis=(0, 1)))
        return fuse(
            photos.compute("colours", lambda each: sparse_intersection(example["colours"], each)),
            photos.compute("texture", lambda each: texture_distance(example["texture"], each, deviations)),
        )
