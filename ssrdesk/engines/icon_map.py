"""What an engine found where in one photo, in a form that can be drawn."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.query.model import Box
from ssrdesk.query.vocabulary import Icon

if TYPE_CHECKING:
    from PIL import Image

UNLABELLED = -1


@dataclass(frozen=True)
class Region:
    icon: Icon
    share: float  # of the photo
    anchor: tuple[float, float]  # a point well inside it, for its name: fractions of width and height


@dataclass(frozen=True)
class Thing:
    icon: Icon
    box: Box
    confidence: float
    colour: str  # its main one, or "" if it has none


@dataclass(frozen=True)
class IconMap:
    icons: tuple[Icon, ...]  # those without children, which share the photo out between them
    shares: Array  # (icons, rows, columns): the part of each cell that each icon covers
    things: tuple[Thing, ...] = ()  # largest first, from an engine that finds them one by one
    patches: tuple[Thing, ...] = ()  # the same for stuff, such as sky and water

    def labels(self, width: int, height: int) -> Array:
        """(height, width) indexes into `icons`, or UNLABELLED, with smooth outlines."""
        # The superclass is decided first, or water that is half Sea and half River would lose to nothing.
        groups = np.unique([icon.parent or icon.name for icon in self.icons], return_inverse=True)[1]
        seen = np.flatnonzero(self.shares.max(axis=(1, 2)) > 0.05)
        if not len(seen):
            return np.full((height, width), UNLABELLED)
        shares = np.stack([_enlarge(self.shares[i], width, height) for i in seen])
        totals = np.tensordot((groups[seen, None] == groups[seen]).astype(np.float32), shares, 1)
        best = np.where(totals >= totals.max(axis=0) - 1e-4, shares, -1).argmax(axis=0)
        return np.where(totals.max(axis=0) > 1 - shares.sum(axis=0), seen[best], UNLABELLED)

    def regions(self, smallest: float = 0.004) -> list[Region]:
        """One for each icon that shows in `labels`, largest first."""
        side = 64
        labels = self.labels(side, side)
        regions = []
        for index in np.unique(labels[labels != UNLABELLED]):
            inside = labels == index
            if inside.mean() >= smallest:
                row, column = _deepest_point(inside)
                anchor = ((column + 0.5) / side, (row + 0.5) / side)
                regions.append(Region(self.icons[index], float(inside.mean()), anchor))
        return sorted(regions, key=lambda region: -region.share)

    def tint(self, width: int, height: int) -> "Image.Image":
        """An RGBA layer to lay over the photo: each region in its icon's colour, with a firmer outline."""
        from PIL import Image

        labels = self.labels(width, height)
        colours = [[*bytes.fromhex(icon.colour[1:]), 105] for icon in self.icons] + [[0, 0, 0, 0]]
        layer = np.array(colours, np.uint8)[labels]
        padded = np.pad(labels, 1, "edge")
        outline = (padded[:-2, 1:-1] != padded[2:, 1:-1]) | (padded[1:-1, :-2] != padded[1:-1, 2:])
        layer[outline & (labels != UNLABELLED), 3] = 255
        return Image.fromarray(layer)


def _enlarge(cells: Array, width: int, height: int) -> Array:
    from PIL import Image

    return np.asarray(
        Image.fromarray(cells.astype(np.float32)).resize((width, height), Image.Resampling.BICUBIC)
    )


def _deepest_point(inside: Array) -> tuple[int, int]:
    """Wears the region away from its edges, and takes the middle one of the points that last longest."""
    while True:
        padded = np.pad(inside, 1)
        worn = inside & padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:]
        if not worn.any():
            points = np.argwhere(inside)
            row, column = points[np.abs(points - points.mean(axis=0)).sum(axis=1).argmin()]
            return int(row), int(column)
        inside = worn
