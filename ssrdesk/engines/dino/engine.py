"""The default engine: Lim and Jin's map of what is where, on top of DINOv2's patch features."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from threading import Lock
from types import MappingProxyType
from typing import TYPE_CHECKING

import numpy as np

from ssrdesk.arrays import Array, regrid, sigmoid, softmax, unit
from ssrdesk.engines import calibration, similarity
from ssrdesk.engines.dino import taught
from ssrdesk.engines.dino.classes import (
    BASIS_TRAINED_FOR,
    CLASSES_OF_BINS,
    CLASSES_OF_ICONS,
    HEADS_TRAINED_FOR,
    ICONS,
    LEAVES,
    WITH_PROMINENCE,
)
from ssrdesk.engines.dino.heads import icon_logits, project, summary
from ssrdesk.engines.icon_map import IconMap
from ssrdesk.engines.keywords import KEYWORD_LABELS
from ssrdesk.engines.protocol import Engine, Examples, Lessons, PhotoVectors, Question, row_of_preview
from ssrdesk.engines.space import Space
from ssrdesk.engines.weights import Weights
from ssrdesk.models import hub
from ssrdesk.models.dino import GRID, Dino, Features
from ssrdesk.query import fuzzy
from ssrdesk.query.definitions import KEYWORDS
from ssrdesk.query.model import WHOLE, Box
from ssrdesk.query.vocabulary import BUILT_IN, MAPPED, Icon
from ssrdesk.store.derived import derived_plane
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.lessons import Lesson
from ssrdesk.store.rows import Column, Row, Schema

if TYPE_CHECKING:
    from PIL import Image

CODE_WIDTH, VECTOR_WIDTH = 96, 256
BLOCKS = 4  # along each side, for comparing layouts
TRACE = 2  # of 255. Most of an example's bins hold only this, and each bin costs a read of the library
# The least share of a cell that counts as a thing. A trace of People is a distant person; of Cat, a dog.
FAINTEST_SUPERCLASS, FAINTEST_KIND = 0.08, 0.4
_CELLS_TO_BLOCKS = regrid(GRID, BLOCKS)
_COLUMNS_READ: dict[Question, list[str]] = {
    "icons": ["shares", "prominence"],
    "keywords": ["shares", "prominence"],
    "taught icons": ["codes"],
    "similar subject": ["vector"],
    "similar layout": ["blocks"],
}


class DinoEngine(Engine):
    name = "dino"
    models = (hub.DINO,)
    finds_things = True
    keywords = MappingProxyType({keyword: KEYWORD_LABELS[keyword] for keyword in KEYWORDS})

    def __init__(self) -> None:
        self._heads, self._basis = Weights("heads", HEADS_TRAINED_FOR), Weights("basis", BASIS_TRAINED_FOR)
        self._network: Dino | None = None
        self._loading = Lock()

    @cached_property
    def schema(self) -> Schema:
        by_heads, by_basis = (f"{hub.DINO.build} {made.stamp}" for made in (self._heads, self._basis))
        columns = (
            Column("shares", (len(ICONS), GRID, GRID), "u1", by_heads, by_plane=True),
            Column("blocks", (len(ICONS) + 1, BLOCKS**2), "u1", by_heads, by_plane=True),
            Column("prominence", (len(WITH_PROMINENCE),), "<f4", by_heads, by_plane=True),
            Column("vector", (VECTOR_WIDTH,), "<f4", by_heads),
            Column("codes", (GRID**2, CODE_WIDTH), "i1", by_basis),
        )
        return Schema(self.name, columns)

    def describe(self, preview: "Image.Image") -> Row:
        with self._loading:
            self._network = self._network or Dino(hub.DINO.built_folder())
        return self.row_of(self._network.features(preview))

    def row_of(self, features: Features) -> Row:
        heads = self._heads.arrays
        shares = softmax(icon_logits(heads, features))
        whole = summary(features, shares)
        codes = taught.CODE_LENGTH * unit(project(self._basis.arrays, "codes", features.patches))
        return {
            "shares": (255 * CLASSES_OF_ICONS @ shares.T).round().astype(np.uint8).reshape(-1, GRID, GRID),
            "blocks": (255 * CLASSES_OF_BINS @ shares.T @ _CELLS_TO_BLOCKS.T).round().astype(np.uint8),
            "prominence": project(heads, "prominence", whole),
            "vector": unit(project(heads, "vector", whole)),
            "codes": codes.round().clip(-127, 127).astype(np.int8),
        }

    def knows(self, icon: Icon) -> bool:
        return True

    def columns_for(self, question: Question) -> Sequence[str]:
        return _COLUMNS_READ[question]

    def icon_truth(self, icon: Icon, box: Box, photos: Indexed, lessons: Lessons) -> Array:
        return _truth(_evidence(icon, box, photos), icon.name, box, photos)

    def taught_truth(self, lesson: Lesson, box: Box, photos: Indexed, lessons: Lessons) -> Array:
        plane = photos.planes(lesson, lambda: self._taught_plane(lesson, photos))
        return sigmoid(photos.pick(calibration.free_evidence(plane, box).ravel()))

    def keywords_truth(self, keywords: tuple[str, ...], photos: Indexed) -> Array:
        def keyword_truth(keyword: str) -> Array:
            icons = map(BUILT_IN.find, KEYWORDS[keyword])
            evidence = fuzzy.any_of(_evidence(icon, WHOLE, photos) for icon in icons)
            return _truth(evidence, keyword, WHOLE, photos)

        return fuzzy.all_of(map(keyword_truth, keywords))

    def example_truth(self, examples: Examples, photos: Indexed, lessons: Lessons) -> Array:
        wanted = examples.wanted
        if examples.similar == "layout":
            blocks = [row["blocks"] * (row["blocks"] > TRACE) for row in examples.rows()]
            return similarity.layout_truth(photos, blocks[:wanted], blocks[wanted:])
        own = PhotoVectors(photos, 1, np.zeros(VECTOR_WIDTH, np.float32), examples.rows)
        parts = [own, *examples.other_vectors]
        with ThreadPoolExecutor(1) as thread:  # an example from outside must go through the network meanwhile
            making = thread.submit(photos.planes, (Space, len(parts)), lambda: Space(parts))
            by_part = [np.stack([row["vector"] for row in part.of_examples()]) for part in parts]
        space = making.result()
        vectors = space.embed(by_part)
        return similarity.subject_truth(space, vectors[:wanted], vectors[wanted:])

    def icon_map(self, row: Row) -> IconMap:
        return IconMap(tuple(LEAVES), row["shares"][[ICONS.index(leaf) for leaf in LEAVES]] / np.float32(255))

    def _taught_plane(self, lesson: Lesson, photos: Indexed) -> Array:
        examples = [
            taught.Example(row_of_preview(self, each.preview)["codes"], Box(*each.edges), each.right)
            for each in lesson.examples
        ]
        direction = taught.learn(examples)
        return derived_plane(
            photos.rows,
            ["codes"],
            str(lesson.id),
            direction.tobytes(),
            lambda rows: taught.shares(photos.rows.segment("codes", rows), direction),
        )


def _evidence(icon: Icon, box: Box, photos: Indexed) -> Array:
    plane = ICONS.index(icon)
    if not icon.is_thing:
        return photos.compute("shares", lambda shares: calibration.stuff_evidence(shares[:, plane], box))
    faintest = FAINTEST_SUPERCLASS if MAPPED.children(icon) else FAINTEST_KIND
    return photos.compute(
        "shares", lambda shares: calibration.thing_evidence(shares[:, plane], box, faintest)
    )


def _truth(evidence: Array, name: str, box: Box, photos: Indexed) -> Array:
    """`name` is an icon's, or a keyword."""
    plane = WITH_PROMINENCE.index(name)
    prominence = photos.compute("prominence", lambda prominences: prominences[:, plane])
    return sigmoid(calibration.with_prominence(evidence, prominence, box))
