"""The optional pass that lets any words be searched for, in a whole photo or in a box."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np

from ssrdesk.arrays import Array, dot_bytes, log_sum_exp, sigmoid, unit
from ssrdesk.engines.traces import Plane
from ssrdesk.engines.weights import Weights
from ssrdesk.models import hub
from ssrdesk.models.siglip import GRID, WIDTH, TextTower, VisionTower
from ssrdesk.passes.protocol import OptionalPass
from ssrdesk.store.derived import as_plane
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.rows import Column, Row, Schema

if TYPE_CHECKING:
    from PIL import Image

# A photo's patches are pooled into this many segments of like patches. That is less noisy than a grid of
# cells, and a twentieth of the bytes of the patches, so a typed icon can be tried on every photo.
SEGMENTS = 8
SHARPNESS = 70  # from cosines to log odds
PROMPT = "a photo of {}."
WEAKEST_FIT, ABOVE_USUAL, NEAR_BEST = 5.7, 2.7, 0.68
# A typed word competes for each segment with a bank of common words, which has its synonyms in it.
HEAD_START = 1.2
WEIGHT_AMONG_EXAMPLES = 2  # beside the engine's own vector
BANK_TRAINED_FOR = {"backbone": hub.SIGLIP.build}

_distance = np.abs(np.arange(GRID)[:, None] - np.arange(GRID))
_line = np.clip(1 - _distance / 2, 0, None)
_SMOOTH = np.kron(*[_line / _line.sum(axis=1, keepdims=True)] * 2).astype(np.float32)


class Words(OptionalPass):
    name = "words"
    purpose = "Search by what photos show, in any words"
    offer = "Turn on words to find and draw anything you can describe."
    models = (hub.SIGLIP,)
    cost = 5.5

    def __init__(self) -> None:
        self._loading = Lock()

    @cached_property
    def schema(self) -> Schema:
        stamp = f"{hub.SIGLIP.build} {self._bank.stamp} {SHARPNESS}"
        columns = (
            Column("vector", (WIDTH,), "<f4", stamp),
            Column("segments", (SEGMENTS, WIDTH), "i1", stamp),
            Column("segment_terms", (2, SEGMENTS), "<f4", stamp),  # each one's step, and its rivals' odds
            Column("labels", (GRID**2,), "u1", stamp),  # each patch's segment
        )
        return Schema(self.name, columns)

    @property
    def usual_photo(self) -> Array:
        return self._bank.arrays["usual_photo"]

    def example_vector(self) -> tuple[float, Array]:
        return WEIGHT_AMONG_EXAMPLES, self.usual_photo

    def records(self, picture: "Image.Image") -> Sequence[Row]:
        with self._loading:
            tower = self._vision_tower
        return [self.row_of(*tower.vectors(picture))]

    def row_of(self, whole: Array, patches: Array) -> Row:
        labels, segments = _segment(unit(_SMOOTH @ patches))
        rivals = log_sum_exp(SHARPNESS * segments @ self._bank.arrays["words"].T)
        steps = np.maximum(np.abs(segments).max(axis=1), 1e-6) / 127
        return {
            "vector": whole,
            "segments": (segments / steps[:, None]).round().astype(np.int8),
            "segment_terms": np.stack([steps, rivals]),
            "labels": labels.astype(np.uint8),
        }

    def words_truth(self, text: str, photos: Indexed) -> Array:
        """A match must fit well, fit better than the usual photo (as any does a vague text), and come
        somewhere near the best photo for these words."""
        vector = SHARPNESS * self.text_vector(text)
        fit = photos.compute("vector", lambda vectors: vectors @ vector)
        usual = self.usual_photo @ vector
        return sigmoid(fit - max(WEAKEST_FIT, usual + ABOVE_USUAL, NEAR_BEST * fit.max()))

    def typed_plane(self, text: str, photos: Indexed) -> Plane:
        key = Words, text
        return Plane(photos, key, lambda: [photos.planes(key, lambda: self._plane(text, photos))])

    @lru_cache(maxsize=512)  # noqa: B019 - there is one Words for the life of the process
    def text_vector(self, text: str) -> Array:
        return self._text_tower.vector(text)

    def _plane(self, text: str, photos: Indexed) -> Array:
        vector = unit(self.text_vector(text) + self.text_vector(PROMPT.format(text)))
        rows = photos.rows
        steps, rivals = rows.compute("segment_terms", lambda terms: terms).transpose(1, 0, 2)
        dots = rows.compute("segments", lambda segments: dot_bytes(segments, vector))
        odds = SHARPNESS * steps * dots - rivals
        shares = (255 * sigmoid((odds + HEAD_START) / 2)).round().astype(np.uint8)
        cells = np.take_along_axis(shares, rows.compute("labels", lambda labels: labels), axis=1)
        return as_plane(cells.reshape(-1, GRID, GRID))

    @cached_property
    def _bank(self) -> Weights:
        return Weights("word_bank", BANK_TRAINED_FOR)

    @cached_property
    def _vision_tower(self) -> VisionTower:
        return VisionTower(hub.SIGLIP.built_folder())

    @cached_property
    def _text_tower(self) -> TextTower:
        return TextTower(hub.SIGLIP.built_folder())


WORDS = Words()


def _segment(patches: Array) -> tuple[Array, Array]:
    """k-means on unit vectors. Each seed is the patch least like those before, so small things get one."""
    likeness = patches @ patches.T
    seeds = [likeness.mean(axis=1).argmax()]
    while len(seeds) < SEGMENTS:
        seeds.append(likeness[seeds].max(axis=0).argmin())
    centres = patches[seeds]
    for _ in range(5):
        labels = (patches @ centres.T).argmax(axis=1)
        centres = unit(np.eye(SEGMENTS, dtype=np.float32)[labels].T @ patches)
    return labels, centres
