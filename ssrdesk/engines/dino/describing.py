"""From a preview to the default engine's row."""

from threading import Lock
from typing import TYPE_CHECKING

import numpy as np

from ssrdesk.arrays import Array, regrid, sigmoid, unit
from ssrdesk.engines.dino import colours, taught, thing_list
from ssrdesk.engines.dino.classes import (
    BASIS_TRAINED_FOR,
    CLASSES_OF_BINS,
    CLASSES_OF_ICONS,
    HEADS_TRAINED_FOR,
    ICONS,
    WITH_PROMINENCE,
)
from ssrdesk.engines.dino.geometry import areas
from ssrdesk.engines.dino.grouping import group_proposals
from ssrdesk.engines.dino.heads import GRAPH, Head, graph_note, project, summary
from ssrdesk.engines.traces import prominence
from ssrdesk.engines.weights import Weights
from ssrdesk.models import hub
from ssrdesk.models.dino import GRID, PATCH, Dino
from ssrdesk.query.things import FAMILIES, kinds_of
from ssrdesk.query.vocabulary import MAPPED
from ssrdesk.store.rows import Column, Row

if TYPE_CHECKING:
    from PIL import Image

CODE_WIDTH, VECTOR_WIDTH = 96, 256
BLOCKS = 4  # along each side, for comparing layouts
SQUARE = 1.1  # a photo whose sides differ less is neither landscape nor portrait
OFF_THE_MAP = 0.03  # what a pixel in a thing's box counts for in its colour, where the map has no such thing
_CELLS_TO_BLOCKS = regrid(GRID, BLOCKS)
_MAP_OF_FAMILY = {i: ICONS.index(icon) for i, name in enumerate(FAMILIES) if (icon := MAPPED.get(name))}
_PIXELS_IN_CELL = colours.SIDE // GRID
_MEAN_OF_CELLS = np.kron(np.eye(GRID), np.full(_PIXELS_IN_CELL, 1 / _PIXELS_IN_CELL)).astype(np.float32)
# Each pixel's weight on the cells around it, for enlarging a map smoothly.
_CELLS_TO_PIXELS = np.stack(
    [
        np.interp(np.arange(colours.SIDE), _MEAN_OF_CELLS @ np.arange(colours.SIDE), cell)
        for cell in np.eye(GRID)
    ],
    axis=1,
).astype(np.float32)


class Describer:
    def __init__(self) -> None:
        self._heads = Weights("heads", HEADS_TRAINED_FOR | graph_note(GRAPH.read_bytes()))
        self._basis = Weights("basis", BASIS_TRAINED_FOR)
        self._networks: tuple[Dino, Head] | None = None
        self._loading = Lock()

    def columns(self) -> tuple[Column, ...]:
        by_heads, by_basis = (f"{hub.DINO.build} {made.stamp}" for made in (self._heads, self._basis))
        listed = f"{by_heads} {thing_list.STAMP} {colours.STAMP}"
        return (
            Column("shares", (len(ICONS), GRID, GRID), "u1", by_heads, by_plane=True),
            Column("blocks", (len(ICONS) + 1, BLOCKS**2), "u1", by_heads, by_plane=True),
            Column("prominence", (len(WITH_PROMINENCE),), "<f4", by_heads, by_plane=True),
            Column("vector", (VECTOR_WIDTH,), "<f4", by_heads),
            Column("codes", (GRID**2, CODE_WIDTH), "i1", by_basis),
            Column("things", (thing_list.FIELDS, thing_list.MOST_THINGS), "u1", listed, by_plane=True),
            Column("families", (len(FAMILIES),), "<f4", listed, by_plane=True),  # how much each stands out
            Column("anyone", (1,), "<f4", by_heads),  # the people to expect, however faint each one's trace
            Column("colours", (colours.PACKED, GRID, GRID), "u1", colours.STAMP, by_plane=True),
            Column("shape", (1,), "i1", str(SQUARE)),
        )

    def describe(self, preview: "Image.Image") -> Row:
        from PIL import Image

        with self._loading:
            self._networks = self._networks or (Dino(hub.DINO.built_folder()), Head(GRAPH))
        backbone, head = self._networks
        square = preview.resize((GRID * PATCH, GRID * PATCH), Image.Resampling.BICUBIC)
        features, pixels = backbone.features(square), colours.pixel_colours(square)
        shares, proposals = head(features)
        groups = group_proposals(proposals)
        chances = sigmoid(project(self._heads.arrays, "sureness", groups.signs))
        standing_out = np.bincount(groups.families, prominence(chances, areas(groups.edges)), len(FAMILIES))
        maps = (CLASSES_OF_ICONS @ shares.T).reshape(-1, GRID, GRID)
        whole = summary(features, shares)
        codes = taught.CODE_LENGTH * unit(project(self._basis.arrays, "codes", features.patches))
        width, height = preview.size
        return {
            "shares": (255 * maps).round().astype(np.uint8),
            "blocks": (255 * CLASSES_OF_BINS @ shares.T @ _CELLS_TO_BLOCKS.T).round().astype(np.uint8),
            "prominence": project(self._heads.arrays, "prominence", whole),
            "vector": unit(project(self._heads.arrays, "vector", whole)),
            "codes": codes.round().clip(-127, 127).astype(np.int8),
            "things": thing_list.list_things(groups, chances, pixels, _family_maps(maps)),
            "families": standing_out.astype(np.float32),
            "anyone": np.array([proposals.rates[:, kinds_of(MAPPED.find("People"))].sum()]),
            "colours": colours.pack(_cell_colours(pixels)),
            "shape": np.array([(width > SQUARE * height) - (height > SQUARE * width)], np.int8),
        }


def _family_maps(maps: Array) -> Array:
    """(FAMILIES, SIDE, SIDE). A family that has no map may be anywhere."""
    enlarged = np.ones((len(FAMILIES), colours.SIDE, colours.SIDE), np.float32)
    cells = maps[list(_MAP_OF_FAMILY.values())]
    enlarged[list(_MAP_OF_FAMILY)] = OFF_THE_MAP + (_CELLS_TO_PIXELS @ cells @ _CELLS_TO_PIXELS.T) ** 2
    return enlarged


def _cell_colours(pixels: Array) -> Array:
    """(COLOURS, GRID, GRID)."""
    bands = (_MEAN_OF_CELLS @ pixels.reshape(colours.SIDE, -1)).reshape(GRID, colours.SIDE, -1)
    return (_MEAN_OF_CELLS @ bands).transpose(2, 0, 1)
