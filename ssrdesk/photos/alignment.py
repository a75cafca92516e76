"""Lays one picture over another that it may have been turned, cropped or straightened from."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import fft, ndimage

from ssrdesk.arrays import Array

COMPARING_SIDE = 128
SMALLEST_CROP = 0.33  # of the largest crop that would fit
CROP_STEPS_A_PIXEL = 0.4  # so that each step moves an edge by about a pixel
FAINT_EDGE = 1.5  # grey levels a pixel. Anything fainter may be noise from compression
_REFINING_STEPS = 5


class Placement(NamedTuple):
    """Where a part lies in a whole, in fractions of the whole."""

    left: float = 0
    top: float = 0
    width: float = 1
    height: float = 1
    found_at: int = 0  # pixels of the whole's long side when it was found; 0 for a guess


def edges(grey: Array) -> Array:
    """(2, height, width): which way it gets brighter. Strong edges count alike, so tone does not matter."""
    slopes = np.array(np.gradient(grey))
    return slopes / np.sqrt((slopes**2).sum(axis=0) + FAINT_EDGE**2)


def likely_crops(part: Image.Image, whole: Image.Image, side: int) -> Iterator[tuple[float, Placement]]:
    """For each size that `part` may have in `whole`, how well it fits at best, and where.
    `whole` is looked at with `side` pixels along its long side."""
    width, height = _fitted(whole.size, side)
    field = _telling_edges(pixels(whole, (width, height)))
    spectrum = fft.rfft2(field)
    energy = np.pad((field**2).sum(axis=0).cumsum(axis=0).cumsum(axis=1), (1, 0))
    largest = min(width / part.width, height / part.height)
    for scale in largest * np.geomspace(1, SMALLEST_CROP, round(side * CROP_STEPS_A_PIXEL)):
        across, down = round(part.width * scale), round(part.height * scale)
        if min(across, down) < 6:
            return
        pattern = _telling_edges(pixels(part, (across, down)))
        products = (spectrum * fft.rfft2(pattern, (height, width)).conj()).sum(axis=0)
        sums = fft.irfft2(products, (height, width))[: height - down + 1, : width - across + 1]
        under = energy[down:, across:] - energy[:-down, across:] - energy[down:, :-across]
        under += energy[:-down, :-across]
        fits = sums / np.sqrt(np.maximum(under, 1e-3) * max((pattern**2).sum(), 1e-3))
        top, left = np.unravel_index(fits.argmax(), fits.shape)
        # A small pattern fits somewhere by chance.
        weighed = float(fits.max()) * (across * down) ** 0.25
        yield (
            weighed,
            Placement(float(left) / width, float(top) / height, across / width, down / height, side),
        )


def overlay(part: Image.Image, whole: Image.Image, start: Placement) -> tuple[Array, Array]:
    """`part` and what lies under it in `whole`, as grey arrays of one shape, after the placement has been
    corrected by the method of Lucas and Kanade."""
    # From fractions of the part, counted from its middle, to fractions of the whole: rows are y and x.
    mapping = np.array(
        [[start.height, 0, start.top + start.height / 2], [0, start.width, start.left + start.width / 2]]
    )
    covered = (whole.width * start.width, whole.height * start.height)
    finest = min(COMPARING_SIDE, max(covered), max(part.size))
    coarsest = min(finest, max(finest / 4, start.found_at * max(covered) / max(whole.size)))
    for side in np.geomspace(coarsest, finest, 3):
        width, height = _fitted(part.size, side)
        wanted = pixels(part, (width, height))
        source = pixels(whole, (max(2, round(width / start.width)), max(2, round(height / start.height))))
        down, across = np.meshgrid(_centres(height), _centres(width), indexing="ij")
        points = np.stack([down, across, np.ones_like(down)]).reshape(3, -1)
        for _ in range(_REFINING_STEPS):
            mapping = _corrected(mapping, wanted, _sampled(source, mapping @ points, wanted.shape), points)
    return wanted, _sampled(source, mapping @ points, wanted.shape)


def _telling_edges(grey: Array) -> Array:
    """Without those that run right across, as lines of text do: they would fit almost anywhere."""
    down, across = edges(grey)
    return np.stack([down - down.mean(axis=1, keepdims=True), across - across.mean(axis=0)])


def _corrected(mapping: Array, wanted: Array, found: Array, points: Array) -> Array:
    wanted, found = _local_contrast(wanted), _local_contrast(found)
    down, across = np.gradient((wanted + found) / 2)
    effects = np.vstack([down.ravel() * len(down) * points, across.ravel() * down.shape[1] * points])
    normal = effects @ effects.T
    damping = np.eye(6) * (1e-3 * normal.trace() + 1e-6)
    step = np.linalg.solve(normal + damping, effects @ (wanted - found).ravel())
    return mapping + mapping[:, :2] @ step.reshape(2, 3)


def _local_contrast(grey: Array) -> Array:
    detail = grey - ndimage.uniform_filter(grey, 9)
    return detail / np.sqrt(np.abs(ndimage.uniform_filter(detail**2, 9)) + 4 * FAINT_EDGE**2)


def _sampled(source: Array, fractions: Array, shape: tuple[int, ...]) -> Array:
    coordinates = fractions * np.array(source.shape)[:, None] - 0.5
    return ndimage.map_coordinates(source, coordinates, order=1, mode="nearest").reshape(shape)


def _centres(count: int) -> Array:
    return (np.arange(count) + 0.5) / count - 0.5


def _fitted(size: tuple[int, int], long_side: float) -> tuple[int, int]:
    return max(4, round(size[0] * long_side / max(size))), max(4, round(size[1] * long_side / max(size)))


def pixels(grey: Image.Image, size: tuple[int, int]) -> Array:
    return np.asarray(grey.resize(size, Image.Resampling.BILINEAR), np.float32)
