from typing import Any

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]


def unit(vectors: Array) -> Array:
    """The vectors along the last axis, scaled to length one."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def sigmoid(x: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(0.5 * x)


def softmax(logits: Array) -> Array:
    exponentials = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return exponentials / exponentials.sum(axis=-1, keepdims=True)


def overlaps(start: float, end: float, cells: int) -> Array:
    """How much of each of `cells` equal parts of 0..1 lies between `start` and `end`, each in 0..1."""
    edges = np.arange(cells, dtype=np.float32)
    return np.clip(np.minimum(end * cells, edges + 1) - np.maximum(start * cells, edges), 0, 1)


def regrid(source: int, target: int) -> Array:
    """The (target², source²) matrix that carries a square grid of values to another, by area."""
    line = np.stack([overlaps(i / target, (i + 1) / target, source) for i in range(target)]) * target / source
    return np.kron(line, line)


def best(values: Array, count: int) -> Array:
    """The positions of the `count` highest values, in no order."""
    return np.argpartition(values, -count)[-count:] if count < len(values) else np.arange(len(values))


def log_sum_exp(logits: Array) -> Array:
    highest = logits.max(axis=-1)
    return highest + np.log(np.exp(logits - highest[..., None]).sum(axis=-1))


def dot_bytes(values: Array, vector: Array) -> Array:
    """`values @ vector` for a large int8 array. It is widened in pieces that stay in the CPU's cache."""
    flat = values.reshape(-1, len(vector))
    step = 2**16 // len(vector)
    products = np.empty(len(flat), np.float32)
    for start in range(0, len(flat), step):
        np.dot(flat[start : start + step].astype(np.float32), vector, out=products[start : start + step])
    return products.reshape(values.shape[:-1])


def is_among(keys: Array, others: Array) -> Array:
    """`np.isin` for large random numbers, on which that is several times slower. Mostly, all are there."""
    ordered, wanted = np.sort(others), np.sort(keys)
    if not len(ordered):
        return np.zeros(len(keys), bool)
    lacking = wanted[ordered[np.searchsorted(ordered, wanted).clip(max=len(ordered) - 1)] != wanted]
    return ~np.isin(keys, lacking)
