"""The two traces that an icon can leave in the index: a map of its share of each cell, and a list of things.

Sketches, colours and counts are worked out from these, whatever kind of icon left them.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ssrdesk.arrays import Array, sigmoid
from ssrdesk.engines.boxes import coverage
from ssrdesk.query.model import WHOLE, Box
from ssrdesk.query.vocabulary import BUILT_IN
from ssrdesk.store.derived import as_plane
from ssrdesk.store.indexed import Indexed

FIGURES = ("People", "Animal", "Vehicle")
SMALLEST_COUNTED_FIGURE, SMALLEST_COUNTED_OBJECT = 0.008, 0.001  # of the photo


@dataclass(frozen=True)
class Plane:
    photos: Indexed
    key: Hashable
    # Each block is (tiles, rows, columns, TILE) bytes: see `Column`.
    blocks: Callable[[], Sequence[Array]] = field(compare=False)

    def of_photos(self, function: Callable[[Array], Array]) -> Array:
        """A result for each of `photos`."""
        return self.photos.pick(np.concatenate([function(block).ravel() for block in self.blocks()]))

    def measure(self, key: Hashable, function: Callable[[Array], Array]) -> Array:
        """A result for every photo of the listing, which is remembered: see `Indexed.truth`."""
        return self.photos.truth((self.key, key), lambda: self.of_photos(function))

    def coverage(self, box: Box) -> Array:
        return self.measure(("coverage", box), lambda block: coverage(block, box))

    def share_with(self, other: "Plane", box: Box) -> Array:
        """Of what there is of this in the box, the share that lies on the other, such as on a colour."""
        key, is_unknown = (self.key, other.key, other.photos.version), np.isnan(other.coverage(WHOLE))
        if not len(other.photos):
            return other.coverage(WHOLE)

        def make() -> list[Array]:
            own = np.concatenate(self.blocks())
            both = own.astype(np.uint16) * _regridded(_in_rows_of(other, self.photos), own)
            return [(both >> 8).astype(np.uint8)]

        both = Plane(self.photos, key, lambda: self.photos.planes(key, make))
        return np.where(is_unknown, np.nan, both.coverage(box) / (self.coverage(box) + 0.003))


def prominence(chances: Array, areas: Array) -> Array:
    """How much each thing stands out. A doubtful one hardly does."""
    return chances**2 * areas


def _in_rows_of(plane: Plane, target: Indexed) -> Array:
    """Another pass's table has the photos in another order."""
    values, source = np.concatenate(plane.blocks()), plane.photos
    if target.rows is source.rows:
        return values
    by_row = np.moveaxis(values, -1, 1).reshape(-1, *values.shape[1:-1])
    by_photo = np.zeros((len(target.listing.ids), *by_row.shape[1:]), np.uint8)
    by_photo[source.positions] = source.pick(by_row)
    by_target_row = np.zeros((len(target.rows), *by_row.shape[1:]), np.uint8)
    by_target_row[target.pick(np.arange(len(target.rows)))] = by_photo[target.positions]
    return as_plane(by_target_row)


def _regridded(plane: Array, like: Array) -> Array:
    down, across = (
        ((np.arange(like.shape[axis]) + 0.5) * plane.shape[axis] / like.shape[axis]).astype(int)
        for axis in (1, 2)
    )
    return plane if plane.shape == like.shape else plane[:, down[:, None], across]


@dataclass(frozen=True, eq=False)
class Things:
    """All that may be of one icon, in all of `photos`. Each array has a value for each thing."""

    photos: Indexed
    key: Hashable
    family: str
    owners: Array  # each one's photo, as a position in the listing
    ids: Array  # its position among all of the family's
    chances: Array  # that it is there, and of this icon
    edges: Array  # (4, things): x0, y0, x1, y1
    spreads: Array  # how far off its edges may be
    colour_shares: Callable[[str], Array]
    whole_family: Callable[[], "Things"]

    @property
    def are_things(self) -> bool:
        """Rather than patches of stuff."""
        return BUILT_IN.find(self.family).is_thing

    @cached_property
    def prominences(self) -> Array:
        return prominence(self.chances, self.areas)

    @cached_property
    def countability(self) -> Array:
        """Two people stay two when there are passers-by in the distance."""
        smallest = SMALLEST_COUNTED_FIGURE if self.family in FIGURES else SMALLEST_COUNTED_OBJECT
        return sigmoid(2.5 * np.log(self.areas / smallest + 1e-6))

    def box_of(self, thing: int) -> Box:
        x0, y0, x1, y1 = self.edges[:, thing].tolist()
        return Box(min(x0, 0.99), min(y0, 0.99), max(x1, min(x0 + 0.01, 1)), max(y1, min(y0 + 0.01, 1)))

    @cached_property
    def areas(self) -> Array:
        return (self.edges[2] - self.edges[0]) * (self.edges[3] - self.edges[1])

    def total(self, key: Hashable, values: Callable[[], Array]) -> Array:
        """The sum over each photo's things, for every photo of the listing."""

        def compute() -> Array:
            sums = np.zeros(len(self.photos.listing.ids), np.float32)
            np.add.at(sums, self.owners, values())
            return sums[self.photos.positions]

        return self.photos.truth((self.key, key), compute)

    def inside(self, box: Box) -> Array:
        """How well each counts as in the box: it lies mostly there, or fills much of it."""
        x0, y0, x1, y1 = self.edges
        shared = np.maximum(np.minimum(x1, box.x1) - np.maximum(x0, box.x0), 0)
        shared *= np.maximum(np.minimum(y1, box.y1) - np.maximum(y0, box.y0), 0)
        return (2.5 * shared / (np.minimum(self.areas, box.area) + 1e-6) - 0.5).clip(0, 1)
