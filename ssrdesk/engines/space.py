"""Photo vectors, seen against the library that they are in."""

from collections.abc import Sequence

import numpy as np

from ssrdesk.arrays import Array, unit
from ssrdesk.engines.protocol import PhotoVectors
from ssrdesk.store.indexed import Indexed

SAMPLE = 2048
DAMPED_AXES = 32
NOISE = 0.003  # the share of variance below which an axis is left alone
SMALL_LIBRARY = 150  # in one this size, what is common in it is only half believed


class Space:
    """Damps what is common in a library. Where half the photos are of a dog, two photos are not alike
    for having the dog in them, but for the beach or the frisbee.
    """

    def __init__(self, parts: Sequence[PhotoVectors]) -> None:
        total = np.linalg.norm([part.weight for part in parts])
        self._parts = [(part.photos, np.float32(part.weight / total)) for part in parts]
        count = len(parts[0].photos)
        sample = self._stored(np.arange(0, count, -(-count // SAMPLE)))
        self._widths = [len(part.usual) for part in parts]
        belief = np.float32(count / (count + SMALL_LIBRARY))
        usual = np.hstack([part.usual * np.float32(part.weight / total) for part in parts])
        self._centre = belief * sample.mean(axis=0) + (1 - belief) * usual
        self._axes, variances = _leading_axes(sample - sample.mean(axis=0))
        variances = belief**2 * variances + NOISE
        kept = np.sqrt(variances.min() / variances)
        self._damping = 1 - kept
        along = self._dot(np.vstack([self._centre, self._axes]))
        squared = 1 - 2 * along[:, 0] - self._centre @ self._centre - along[:, 1:] ** 2 @ (1 - kept**2)
        self._lengths = np.sqrt(np.maximum(squared, 1e-6))

    def embed(self, vectors: Sequence[Array]) -> Array:
        """(n, width) unit vectors from each part's (n, its width)."""
        joined = np.hstack([weight * part for part, (_, weight) in zip(vectors, self._parts, strict=True)])
        return unit(self._damp(joined - self._centre))

    def photos(self, positions: Array) -> Array:
        return unit(self._damp(self._stored(positions) - self._centre))

    def cosines(self, directions: Array) -> Array:
        """(photos, n) for (n, width) unit vectors."""
        return self._dot(self._damp(directions)) / self._lengths[:, None]

    def _stored(self, positions: Array) -> Array:
        return np.hstack([weight * photos.take("vector", positions) for photos, weight in self._parts])

    def _damp(self, vectors: Array) -> Array:
        return vectors - (vectors @ self._axes.T * self._damping) @ self._axes

    def _dot(self, directions: Array) -> Array:
        """Every centred photo vector against each direction."""
        pieces = np.split(directions, np.cumsum(self._widths)[:-1], axis=1)
        products = (
            _dot(photos, weight * piece) for (photos, weight), piece in zip(self._parts, pieces, strict=True)
        )
        return sum(products, -directions @ self._centre)


def _dot(photos: Indexed, directions: Array) -> Array:
    return photos.compute("vector", lambda vectors: vectors @ directions.T)


def _leading_axes(centred: Array) -> tuple[Array, Array]:
    """(axes, width) and their variances, by subspace iteration: a full decomposition takes too long."""
    basis = np.random.default_rng(0).standard_normal((centred.shape[1], DAMPED_AXES + 8), np.float32)
    for _ in range(4):
        basis = np.linalg.qr(centred.T @ (centred @ basis))[0]
    variances, turn = np.linalg.eigh((centred @ basis).T @ (centred @ basis) / len(centred))
    return (basis @ turn).T[-DAMPED_AXES:], np.maximum(variances[-DAMPED_AXES:], 0)
