"""The linear maps: patch codes, the photo vector for examples, and each icon's prominence."""

import re

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from ssrdesk.arrays import Array
from ssrdesk.engines.dino.classes import CLASSES_OF_ICONS, ICONS, WITH_PROMINENCE
from ssrdesk.engines.dino.describing import CODE_WIDTH, VECTOR_WIDTH
from ssrdesk.models import dino
from ssrdesk.query.definitions import KEYWORDS
from training.classes import CLASSES, members
from training.votes import PROMPTS

# The parts of `heads.summary`: how wide each is and how much it counts in the photo vector.
PARTS = [(dino.WIDTH, 1.0), (dino.WIDTH, 0.7), (len(CLASSES), 0.6), (100, 0.6)]
TEACHER_WEIGHT, RIDGE = 0.9, 3e-4
PROMINENCE_DECAY = 0.2

_line = np.abs(np.arange(dino.GRID)[:, None] - np.arange(dino.GRID)) <= 1
_square = np.kron(_line, _line)
# Multiplying a grid of cells by this gives the mean of each cell's 3×3 neighbourhood.
NEIGHBOURS = (_square / _square.sum(axis=1, keepdims=True)).astype(np.float32)


def fit_codes(patches: Array, shares: Array) -> dict[str, Array]:
    """Whitened principal components of (photos, GRID², WIDTH) features.

    People teach things, so the patches of things weigh most. Smoothing first drops the axes that only tell
    one part of a thing from the next.
    """
    centre = patches.mean(axis=(0, 1))
    things = [
        k for name in ("People", "Animal", "Vehicle", "Food", "Foliage:Floral", "none") for k in members(name)
    ]
    weights = 0.1 + shares[..., things].sum(axis=-1, dtype=np.float32).ravel()
    axes, deviations = _principal_axes(np.concatenate(NEIGHBOURS @ patches), CODE_WIDTH, weights)
    return _layer("codes", axes / deviations, centre)


def fit_vector(summaries: Array, teacher_vectors: Array) -> dict[str, Array]:
    """The summary's parts and a linear guess at the teacher's vector, weighed, then reduced together."""
    centred = summaries - summaries.mean(axis=0)
    covariance = centred.T @ centred / len(centred)
    guess = np.linalg.solve(covariance + RIDGE * np.eye(len(covariance)), centred.T @ teacher_vectors)
    blocks = np.split(np.eye(len(covariance)), np.cumsum([width for width, _ in PARTS])[:-1], axis=1)
    weighed = [
        weight * block / np.sqrt(np.trace(block.T @ covariance @ block))
        for block, weight in zip(
            [*blocks, guess], [*(weight for _, weight in PARTS), TEACHER_WEIGHT], strict=True
        )
    ]
    joined = np.hstack(weighed).astype(np.float32)
    return _layer(
        "vector", joined @ _principal_axes(centred @ joined, VECTOR_WIDTH)[0], summaries.mean(axis=0)
    )


def fit_prominence(summaries: Array, texts: list[str]) -> dict[str, Array]:
    """The log odds, beyond what its coverage explains, that people describing a photo mention a subject.

    It is zero on average over the photos that show it, and always zero for a subject with no words.
    """
    start = 2 * dino.WIDTH
    coverage = summaries[:, start : start + len(CLASSES)] ** 2 @ CLASSES_OF_ICONS.T
    of_keyword = [[icon.name in names for icon in ICONS] for names in KEYWORDS.values()]
    coverage = np.hstack([coverage, coverage @ np.array(of_keyword, np.float32).T])
    words = [PROMPTS["mentions"].get(subject) for subject in WITH_PROMINENCE]
    mentioned = [[bool(w and re.search(rf"\b({w})(s|es|y)?\b", text)) for w in words] for text in texts]
    x, y = torch.from_numpy(summaries - summaries.mean(axis=0)), torch.tensor(mentioned).float()
    known, from_coverage = torch.tensor([bool(w) for w in words]), torch.from_numpy(np.log(coverage + 0.003))
    weight, bias = (
        torch.zeros(shape, requires_grad=True)
        for shape in [(x.shape[1], len(WITH_PROMINENCE)), len(WITH_PROMINENCE)]
    )
    optimiser = torch.optim.LBFGS([weight, bias], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        errors = binary_cross_entropy_with_logits(from_coverage + x @ weight + bias, y, reduction="none")
        total = errors[:, known].sum() + PROMINENCE_DECAY * weight.square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    fitted = weight.detach().numpy()
    usual = np.average(summaries @ fitted, axis=0, weights=(coverage > 0.05) + 1e-9)
    return {"prominence.weight": fitted, "prominence.bias": -usual}


def _principal_axes(values: Array, count: int, weights: Array | None = None) -> tuple[Array, Array]:
    variances, axes = np.linalg.eigh(np.cov(values, rowvar=False, aweights=weights))
    return axes[:, ::-1][:, :count], np.sqrt(variances[::-1][:count])


def _layer(name: str, weight: Array, centre: Array) -> dict[str, Array]:
    return {f"{name}.weight": weight, f"{name}.bias": -centre @ weight}
