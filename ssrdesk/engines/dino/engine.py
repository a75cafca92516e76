"""The default engine: Lim and Jin's map of what is where, on top of DINOv2's patch features."""

from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np

from ssrdesk.arrays import Array, regrid, sigmoid, softmax, unit
from ssrdesk.engines import calibration, similarity
from ssrdesk.engines.dino import taught
from ssrdesk.engines.dino.heads import icon_logits, project, summary
from ssrdesk.engines.icon_map import IconMap
from ssrdesk.engines.protocol import Engine, Pass
from ssrdesk.engines.registry import words_pass
from ssrdesk.engines.sources import Sources
from ssrdesk.engines.space import Part, Space
from ssrdesk.engines.weights import Weights
from ssrdesk.errors import UserError
from ssrdesk.models import hub
from ssrdesk.models.dino import GRID, Dino, Features
from ssrdesk.query import fuzzy
from ssrdesk.query.model import WHOLE, Box, Query
from ssrdesk.query.vocabulary import BUILT_IN, KEYWORDS, Icon
from ssrdesk.store.derived import derived_plane
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.lessons import StoredExample
from ssrdesk.store.rows import Column, Row, Schema

if TYPE_CHECKING:
    from PIL import Image

ICONS = list(BUILT_IN)
LEAVES = BUILT_IN.leaves()
# (icons, classes). A superclass is the sum of its children, not Eq. 9's maximum: soft shares split between
# Sea and River, and either alone would let `not Water` through. The last class, `none`, is in no icon.
MEMBERS = np.array([[icon.name in (leaf.name, leaf.parent) for leaf in LEAVES] + [0] for icon in ICONS], "f4")
CODE_WIDTH, VECTOR_WIDTH = 96, 256
WORDS_WEIGHT = 2  # of the words pass's vector in search by example, where there is one
BLOCKS = 4
TRACE = 2  # of 255. Most of an example's bins hold only this, and each bin costs a read of the library
_TO_BLOCKS = regrid(GRID, BLOCKS)
# A block's histogram gives half of each share to its icon and half to the superclass, so that a river is
# somewhat like the sea. `none` has the last bin.
_IN_BLOCKS = np.vstack([MEMBERS, np.arange(len(LEAVES) + 1) == len(LEAVES)])
_IN_BLOCKS /= _IN_BLOCKS.sum(axis=0)
SUBJECTS = [*(icon.name for icon in ICONS), *KEYWORDS]  # what has a prominence


class DinoEngine(Engine):
    name = "dino"
    model = hub.DINO

    def __init__(self) -> None:
        self._heads, self._basis = Weights("heads"), Weights("basis")
        self._network: Dino | None = None
        self._loading = Lock()
        by_heads, by_basis = (f"{hub.DINO.build} {made.stamp}" for made in (self._heads, self._basis))
        columns = (
            Column("shares", (len(ICONS), GRID, GRID), "u1", by_heads, by_plane=True),
            Column("blocks", (len(ICONS) + 1, BLOCKS**2), "u1", by_heads, by_plane=True),
            Column("prominence", (len(SUBJECTS),), "<f4", by_heads, by_plane=True),
            Column("vector", (VECTOR_WIDTH,), "<f4", by_heads),
            Column("codes", (GRID**2, CODE_WIDTH), "i1", by_basis),
        )
        self.schema = Schema(self.name, columns)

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
            "shares": (255 * MEMBERS @ shares.T).round().astype(np.uint8).reshape(-1, GRID, GRID),
            "blocks": (255 * _IN_BLOCKS @ shares.T @ _TO_BLOCKS.T).round().astype(np.uint8),
            "prominence": project(heads, "prominence", whole),
            "vector": unit(project(heads, "vector", whole)),
            "codes": codes.round().clip(-127, 127).astype(np.int8),
        }

    def knows(self, icon: Icon) -> bool:
        return True

    def icon_truth(self, icon: Icon, box: Box, sources: Sources) -> Array:
        photos = sources.indexed(self)
        if icon.taught:
            evidence = calibration.free_evidence(self._taught_plane(icon, sources), box)
            return sigmoid(photos.pick(evidence.ravel()))
        return _truth(_evidence(icon, box, photos), icon.name, box, photos)

    def keywords_truth(self, keywords: tuple[str, ...], sources: Sources) -> Array:
        photos = sources.indexed(self)

        def keyword_truth(keyword: str) -> Array:
            if keyword not in KEYWORDS:
                raise UserError(f"The dino engine has no keyword {keyword!r}. It has: {', '.join(KEYWORDS)}.")
            evidence = fuzzy.any_of(
                _evidence(BUILT_IN.find(name), WHOLE, photos) for name in KEYWORDS[keyword]
            )
            return _truth(evidence, keyword, WHOLE, photos)

        return fuzzy.all_of(map(keyword_truth, keywords))

    def example_truth(self, query: Query, sources: Sources) -> Array:
        photos, paths, liked = sources.indexed(self), query.like + query.unlike, len(query.like)
        if query.similar == "layout":
            blocks = [row["blocks"] * (row["blocks"] > TRACE) for row in sources.rows(self, paths)]
            return similarity.layout_truth(photos, blocks[:liked], blocks[liked:])
        parts: dict[Pass, Part] = {self: Part(photos, 1, np.zeros(VECTOR_WIDTH, np.float32))}
        if sources.words_cover(self):
            words = words_pass()
            parts[words] = Part(sources.indexed(words), WORDS_WEIGHT, words.usual_photo)
        with ThreadPoolExecutor(1) as thread:  # an example from outside must go through the network meanwhile
            making = thread.submit(photos.planes, (Space, len(parts)), lambda: Space(list(parts.values())))
            examples = [np.stack([row["vector"] for row in sources.rows(each, paths)]) for each in parts]
        space = making.result()
        vectors = space.embed(examples)
        return similarity.subject_truth(space, vectors[:liked], vectors[liked:])

    def icon_map(self, row: Row) -> IconMap:
        return IconMap(tuple(LEAVES), row["shares"][[ICONS.index(leaf) for leaf in LEAVES]] / np.float32(255))

    def _taught_plane(self, icon: Icon, sources: Sources) -> Array:
        [lesson] = [each for each in sources.lessons if each.name == icon.name]
        photos = sources.indexed(self)

        def example(stored: StoredExample) -> taught.Example:
            codes = sources.describe(self, stored.preview)["codes"]
            return taught.Example(codes, Box(*stored.edges), stored.right)

        def make() -> Array:
            direction = taught.learn(list(map(example, lesson.examples)))
            return derived_plane(
                photos.rows,
                str(lesson.id),
                direction.tobytes(),
                lambda rows: taught.shares(photos.rows.segment("codes", rows), direction),
            )

        return photos.planes(lesson, make)


def _evidence(icon: Icon, box: Box, photos: Indexed) -> Array:
    plane = ICONS.index(icon)
    if not icon.is_thing:
        return photos.compute("shares", lambda shares: calibration.stuff_evidence(shares[:, plane], box))
    # A trace of People is a distant person; of Cat, a dog.
    faintest = 0.08 if BUILT_IN.children(icon) else 0.4
    return photos.compute(
        "shares", lambda shares: calibration.thing_evidence(shares[:, plane], box, faintest)
    )


def _truth(evidence: Array, subject: str, box: Box, photos: Indexed) -> Array:
    prominence = photos.compute("prominence", lambda all_subjects: all_subjects[:, SUBJECTS.index(subject)])
    return sigmoid(calibration.with_prominence(evidence, prominence, box))
