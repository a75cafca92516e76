"""Section 2: each pixel's colour and texture, and its cell in the colour-texture space."""

from enum import IntEnum

import numpy as np
from PIL import Image
from scipy import ndimage

from ssrdesk.arrays import Array

AREA = 192 * 128  # every photo is described at this many pixels
NARROWEST = 4
NEIGHBOURHOOD = 9  # the side of Ω
GRADIENT_SIGMA, SIGMA = 1.5, 7.0  # of the smoothing before the gradient, and of the averaging operator E
ORIENTATIONS = 8
EPSILON, ETA, DELTA = 0.01, 0.75, 0.5
LUMA = np.array([0.299, 0.587, 0.114], np.float32)
COLOUR, ANISOTROPY, CONTRAST, FLOW_OR_EDGE = slice(0, 3), 3, 4, 5  # the parts of a feature vector


class Texture(IntEnum):
    LOW_CONTRAST = 0
    TWO_D_0 = 1
    TWO_D_1 = 2
    TWO_D_2 = 3
    FLOW_0 = 4
    FLOW_1 = 5
    EDGE = 6


LEVELS, TEXTURES = 4, 6
CELLS = LEVELS**3 * TEXTURES  # C × T
EDGE = CELLS  # in place of a cell: edges are no part of the space


def working_pixels(photo: Image.Image) -> Array:
    """(height, width, 3) in 0..1, of the photo's shape and at most AREA pixels."""
    height = min(max(int((AREA * photo.height / photo.width) ** 0.5), NARROWEST), AREA // NARROWEST)
    resized = photo.convert("RGB").resize((AREA // height, height), Image.Resampling.BICUBIC)
    return np.asarray(resized, np.float32) / 255


def resample(values: Array, shape: tuple[int, ...]) -> Array:
    """(height, width, ...) values at the centres of the cells of another grid."""
    rows, columns = ((2 * np.arange(shape[i]) + 1) * values.shape[i] // (2 * shape[i]) for i in (0, 1))
    return values[np.ix_(rows, columns)]


def feature_vectors(rgb: Array) -> Array:
    """Section 2.1: (height, width, 6)."""
    return np.dstack([colour_features(rgb), texture_features(rgb @ LUMA)])


def colour_features(rgb: Array) -> Array:
    """Section 2.1.1: (height, width, 3), the mean over each pixel's neighbourhood."""
    return ndimage.uniform_filter(rgb, NEIGHBOURHOOD, axes=(0, 1))


def texture_features(brightness: Array) -> Array:
    """Section 2.1.2: (height, width, 3) anisotropy, contrast and flowOrEdge."""
    dy, dx = np.gradient(ndimage.gaussian_filter(brightness, GRADIENT_SIGMA))
    larger, smaller, orientation = eigensystem(*second_moment_matrix(dx, dy))
    anisotropy, contrast = 1 - _ratio(smaller, larger), 2 * np.sqrt(larger + smaller)
    return np.dstack([anisotropy, contrast, flow_or_edge(dx, dy, orientation)])


def second_moment_matrix(dx: Array, dy: Array) -> Array:
    """(3, height, width): μ11, μ12 and μ22."""
    return _average(np.stack([dx * dx, dx * dy, dy * dy]))


def eigensystem(xx: Array, xy: Array, yy: Array) -> tuple[Array, Array, Array]:
    """λ1, λ2, and the angle of λ1's eigenvector."""
    mean, radius = (xx + yy) / 2, np.hypot((xx - yy) / 2, xy)
    return mean + radius, np.maximum(mean - radius, 0), np.arctan2(2 * xy, xx - yy) / 2


def flow_or_edge(dx: Array, dy: Array, orientation: Array) -> Array:
    """E+ and E− are the mean positive and negative parts of the gradients along the dominant orientation."""
    angles = (np.arange(ORIENTATIONS, dtype=np.float32) * np.pi / ORIENTATIONS)[:, None, None]
    nearest = np.rint(orientation * ORIENTATIONS / np.pi).astype(np.intp) % ORIENTATIONS
    total = np.choose(nearest, _average(np.abs(np.cos(angles) * dx + np.sin(angles) * dy)))  # E+ + E−
    angle = angles.ravel()[nearest]
    difference = np.abs(np.cos(angle) * _average(dx) + np.sin(angle) * _average(dy))  # |E+ − E−|
    return 1 - _ratio(np.maximum(total - difference, 0), total + difference)


def texture_classes(features: Array) -> Array:
    """Section 2.2: a Texture for each of (..., 6) vectors."""
    anisotropy, flow = features[..., ANISOTROPY], features[..., FLOW_OR_EDGE]
    tests = {
        Texture.LOW_CONTRAST: features[..., CONTRAST] <= EPSILON,
        Texture.TWO_D_0: anisotropy < ETA / 3,
        Texture.TWO_D_1: anisotropy < 2 * ETA / 3,
        Texture.TWO_D_2: anisotropy < ETA,
        Texture.FLOW_0: flow < DELTA / 2,
        Texture.FLOW_1: flow < DELTA,
    }
    return np.select(list(tests.values()), list(tests), Texture.EDGE)


def cells(features: Array) -> Array:
    """Section 2.3: the cell of each of (..., 6) vectors, or EDGE."""
    colour = np.minimum((features[..., COLOUR] * LEVELS).astype(np.intp), LEVELS - 1) @ [LEVELS**2, LEVELS, 1]
    texture = texture_classes(features)
    return np.where(texture == Texture.EDGE, EDGE, colour * TEXTURES + texture)


def _average(planes: Array) -> Array:
    return ndimage.gaussian_filter(planes, SIGMA, truncate=3, axes=(-2, -1))


def _ratio(smaller: Array, larger: Array) -> Array:
    """One where both are zero."""
    return np.divide(smaller, larger, out=np.ones_like(larger), where=larger > 0)
