"""The default engine: Lim and Jin's map of what is where, and a list of things, on top of DINOv2."""

from collections.abc import Sequence, Set
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING

import numpy as np

from ssrdesk.arrays import Array, sigmoid
from ssrdesk.engines import calibration, similarity
from ssrdesk.engines.dino import icons, taught
from ssrdesk.engines.dino.classes import ICONS, LEAVES
from ssrdesk.engines.dino.describing import VECTOR_WIDTH, Describer
from ssrdesk.engines.dino.stored_things import things_in, things_of_kinds
from ssrdesk.engines.icon_map import IconMap
from ssrdesk.engines.keywords import KEYWORD_LABELS
from ssrdesk.engines.protocol import Engine, Examples, Lessons, PhotoVectors, Question, row_of_preview
from ssrdesk.engines.space import Space
from ssrdesk.engines.traces import Plane, Things
from ssrdesk.models import hub
from ssrdesk.query import fuzzy
from ssrdesk.query.definitions import KEYWORDS
from ssrdesk.query.model import Box, Query
from ssrdesk.query.things import FAMILIES
from ssrdesk.query.vocabulary import Icon
from ssrdesk.store.derived import derived_plane
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.lessons import Lesson
from ssrdesk.store.rows import Row, Schema

if TYPE_CHECKING:
    from PIL import Image

TRACE = 2  # of 255. Most of an example's bins hold only this, and each bin costs a read of the library
_COLUMNS_READ: dict[Question, list[str]] = {
    "icons": ["shares", "prominence", "things", "families", "anyone", "colours", "shape"],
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
        self._describer = Describer()

    @cached_property
    def schema(self) -> Schema:
        return Schema(self.name, self._describer.columns())

    def describe(self, preview: "Image.Image") -> Row:
        return self._describer.describe(preview)

    def knows(self, icon: Icon) -> bool:
        return True

    def columns_for(self, question: Question) -> Sequence[str]:
        return _COLUMNS_READ[question]

    def cut(self, query: Query) -> float:
        return self.match if query.fit else calibration.cut_for(query.layout)

    def icon_truth(self, icon: Icon, box: Box, photos: Indexed, lessons: Lessons) -> Array:
        return icons.icon_truth(icon, box, photos)

    def icon_plane(self, icon: Icon, photos: Indexed) -> Plane | None:
        return icons.icon_plane(icon, photos)

    def things(self, kinds: tuple[int, ...], photos: Indexed) -> Things:
        return things_of_kinds(kinds, photos)

    def prominence(self, families: Set[str], photos: Indexed) -> Array:
        planes = [i for i, family in enumerate(FAMILIES) if family in families]
        return photos.compute("families", lambda prominences: prominences[:, planes].sum(axis=1))

    def shapes(self, photos: Indexed) -> Array:
        return photos.compute("shape", lambda shapes: shapes[:, 0])

    def taught_truth(self, lesson: Lesson, box: Box, photos: Indexed, lessons: Lessons) -> Array:
        plane = self.taught_plane(lesson, photos)
        return sigmoid(plane.of_photos(lambda block: calibration.free_evidence(block, box)))

    def taught_plane(self, lesson: Lesson, photos: Indexed) -> Plane:
        return Plane(photos, lesson, lambda: [photos.planes(lesson, lambda: self._learn(lesson, photos))])

    def keywords_truth(self, keywords: tuple[str, ...], photos: Indexed) -> Array:
        return fuzzy.all_of(icons.keyword_truth(keyword, photos) for keyword in keywords)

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
        shares = row["shares"][[ICONS.index(leaf) for leaf in LEAVES]] / np.float32(255)
        listed = things_in(row["things"])
        things = tuple(each for each in listed if each.icon.is_thing)
        return IconMap(tuple(LEAVES), shares, things, tuple(each for each in listed if each not in things))

    def _learn(self, lesson: Lesson, photos: Indexed) -> Array:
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
