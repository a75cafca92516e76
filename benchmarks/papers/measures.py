"""Precision and recall. `hits` says of each result, best first, whether it is relevant."""

import numpy as np

from ssrdesk.arrays import Array

RECALLS = np.linspace(0.05, 1, 20)
STEPS = 30


def precision_at(hits: Array, depth: int) -> float:
    return float(hits[:depth].sum() / depth)


def average_precision(hits: Array) -> float:
    """Over all recall points of a whole ranking."""
    return float(_precision_at_each_hit(hits).mean())


def precision_by_recall(hits: Array) -> Array:
    """Where a whole ranking first reaches each of RECALLS."""
    return _precision_at_each_hit(hits)[np.ceil(RECALLS * hits.sum() - 1e-9).astype(int) - 1]


def thirtieths(hits: Array, relevant: int) -> Array:
    """(2, STEPS) recalls and precisions of the first n/30, 2n/30, ... n results. Zeros if there are none."""
    depths = -(-np.arange(1, STEPS + 1) * len(hits) // STEPS)
    found = np.append(0, hits.cumsum())[depths]
    return np.stack([found / relevant, found / np.maximum(depths, 1)])


def gain(ours: Array, theirs: Array) -> str:
    """How much higher one mean over the queries is than another, with a paired bootstrap's 95% interval."""
    draws = np.random.default_rng(0).integers(len(ours), size=(10_000, len(ours)))
    low, high = np.quantile(ours[draws].mean(axis=1) / theirs[draws].mean(axis=1) - 1, [0.025, 0.975])
    return f"{ours.mean() / theirs.mean() - 1:+.0%} ({low:+.0%} to {high:+.0%})"


def _precision_at_each_hit(hits: Array) -> Array:
    return np.arange(1, hits.sum() + 1) / (np.flatnonzero(hits) + 1)
