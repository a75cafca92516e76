"""The default engine: Lim and Jin's map of what is where, on top of DINOv2's patch features."""

from threading import Lock

import numpy as np
from PIL import Image

from ssrdesk.arrays import Array, regrid, sigmoid, softmax, unit
from ssrdesk.engines import calibration, similarity
from ssrdesk.engines.dino.heads import Weights, icon_logits, project, summary
from ssrdesk.engines.icon_map import IconMap
from ssrdesk.engines.protocol import Sources
from ssrdesk.engines.space import Space
from ssrdesk.models import hub
from ssrdesk.models.dino import GRID, Dino, Features
from ssrdesk.query.model import Box, Query
from ssrdesk.query.vocabulary import BUILT_IN, Icon
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.table import Column, Row, Schema

ICONS = list(BUILT_IN)
LEAVES = BUILT_IN.leaves()
# (icons, classes). A superclass is the sum of its children, not Eq. 9's maximum: soft shares split between
# Sea and River, and either alone would let `not Water` through. The last class, `none`, is in no icon.
MEMBERS = np.array([[icon.name in (leaf.name, leaf.parent) for leaf in LEAVES] + [0] for icon in ICONS], "f4")
BLOCKS = 4
_TO_BLOCKS = regrid(GRID, BLOCKS)
# A block's histogram gives half of each share to its icon and half to the superclass, so that a river is
# somewhat like the sea. `none` has the last bin.
_IN_BLOCKS = np.vstack([MEMBERS, np.arange(len(LEAVES) + 1) == len(LEAVES)])
_IN_BLOCKS /= _IN_BLOCKS.sum(axis=0)
CODE_STEPS = 24  # to a standard deviation, so that five of them fit in a byte


class DinoEngine:
    name = "dino"
    model = hub.DINO

    def __init__(self) -> None:
        self._heads, self._basis = Weights("heads"), Weights("basis")
        self._network: Dino | None = None
        self._loading = Lock()
        by_heads, by_basis = (f"{self.model.build} {made.stamp}" for made in (self._heads, self._basis))
        columns = (
            Column("shares", (len(ICONS), GRID, GRID), "u1", by_heads, by_plane=True),
            Column("blocks", (len(ICONS) + 1, BLOCKS**2), "u1", by_heads, by_plane=True),
            Column("prominence", (len(ICONS),), "<f2", by_heads, by_plane=True),
            Column("vector", self._heads.arrays["vector.bias"].shape, "<f4", by_heads),
            Column("codes", (GRID**2, len(self._basis.arrays["codes.bias"])), "i1", by_basis),
        )
        self.schema = Schema(self.name, columns)

    def describe(self, preview: Image.Image) -> Row:
        with self._loading:
            self._network = self._network or Dino(self.model.built_folder())
        return self.row_of(self._network.features(preview))

    def row_of(self, features: Features) -> Row:
        heads = self._heads.arrays
        shares = softmax(icon_logits(heads, features))
        whole = summary(features, shares)
        codes = CODE_STEPS * project(self._basis.arrays, "codes", features.patches)
        return {
            "shares": (255 * MEMBERS @ shares.T).round().astype(np.uint8).reshape(-1, GRID, GRID),
            "blocks": (255 * _IN_BLOCKS @ shares.T @ _TO_BLOCKS.T).round().astype(np.uint8),
            "prominence": project(heads, "prominence", whole).astype(np.float16),
            "vector": unit(project(heads, "vector", whole)),
            "codes": codes.round().clip(-127, 127).astype(np.int8),
        }

    def icon_truth(self, icon: Icon, box: Box, photos: Indexed) -> Array:
        plane = ICONS.index(icon)

        def evidence(shares: Array) -> Array:
            if not icon.is_thing:
                return calibration.stuff_evidence(shares[:, plane], box)
            # A trace of People is a distant person. A trace of Cat is usually a dog.
            return calibration.thing_evidence(shares[:, plane], box, 0.08 if BUILT_IN.children(icon) else 0.4)

        prominence = photos.compute("prominence", lambda all_icons: all_icons[:, plane]).astype(np.float32)
        return sigmoid(calibration.with_prominence(photos.compute("shares", evidence), prominence, box))

    def example_truth(self, query: Query, sources: Sources) -> Array:
        like, unlike = (sources.rows(self, paths) for paths in (query.like, query.unlike))
        photos = sources.indexed(self)
        if query.similar == "layout":
            return similarity.layout_truth(
                photos, *([row["blocks"] for row in rows] for rows in (like, unlike))
            )
        space = photos.remember(Space, lambda: Space([(photos, 1)]))
        vectors = space.embed([np.stack([row["vector"] for row in like + unlike])])
        return similarity.subject_truth(space, vectors[: len(like)], vectors[len(like) :])

    def icon_map(self, row: Row) -> IconMap:
        return IconMap(tuple(LEAVES), row["shares"][[ICONS.index(leaf) for leaf in LEAVES]] / np.float32(255))
