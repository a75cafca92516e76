"""Sections 3.1 and 3.2: from a window's features z to its classification vector T(z)."""

import numpy as np

from ssrdesk.arrays import Array, softmax, unit
from ssrdesk.engines.ssr_svm.features import COLOUR, TEXTURE
from ssrdesk.query.vocabulary import BUILT_IN

SSRS = tuple(icon for icon in BUILT_IN.leaves() if icon.in_paper)
TRAINED_FOR = {"classes": [icon.name for icon in SSRS]}


def embed(z: Array, mean: Array, deviation: Array) -> Array:
    """(..., 67) points from (..., 66) features, by zero-mean normalisation and Eq. 2: the dot product of
    two points is sim(y, z) + 1."""
    z = (z - mean) / deviation
    half = np.float32(0.5**0.5)
    return np.concatenate(
        [half * unit(z[..., COLOUR]), half * unit(z[..., TEXTURE]), np.ones_like(z[..., :1])], -1
    )


def kernel(points: Array, others: Array) -> Array:
    """(points, others) values of (sim + 1)²."""
    return (points @ others.T) ** 2


def fold(support_vectors: Array, coefficients: Array, bias: float = 0) -> Array:
    """The (67, 67) form A with xᵀAx = Σ coefficient · kernel(support vector, x) + bias, so that detection
    costs the same however many support vectors there are."""
    form = (support_vectors.T * coefficients) @ support_vectors
    form[-1, -1] += bias
    return form.astype(np.float32)


def svm_outputs(points: Array, forms: Array) -> Array:
    """(..., classes) outputs S(z), from (..., 67) points and (classes, 67, 67) forms."""
    flat = points.reshape(-1, points.shape[-1])
    outputs = np.stack([np.einsum("nd,nd->n", flat @ form, flat) for form in forms], axis=-1)
    return outputs.reshape(*points.shape[:-1], len(forms))


def classification_vector(outputs: Array) -> Array:
    """Eq. 1, (..., classes): the softmax of the positive outputs and 0 for the rest, or of all if none is."""
    positive = outputs > 0
    return softmax(np.where(positive | ~positive.any(axis=-1, keepdims=True), outputs, -np.inf))
