"""From a plane of shares to a truth value, on one scale for all icons: a half is where a match begins.

The paper's truth is the share of the box that an icon covers. Sky that fills a third of a photo is plainly
there, and so is a person who fills a hundredth of it, so neither share can meet the other in a `min`.
"""

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.boxes import coverage, peak
from ssrdesk.query.model import WHOLE, Box, Layout

SMALL_BOX = 0.3  # of the photo. From there to the whole photo, a box asks for less and less
ENOUGH_OF_SMALL_BOX, ENOUGH_OF_PHOTO = 0.4, 0.08  # for stuff to cover
ENOUGH_OF_A_CELL = 0.5  # for a thing to cover, in a small box
FAINTEST_FREE = 0.7  # the same anywhere in a photo, for a typed or taught icon
PRESENCE_WEIGHT, COVERAGE_WEIGHT = 0.6, 3
CROSSING = 0.5  # the part of prominence that can carry a photo across the line of matching
CUTS = [0.5, 0.42, 0.3]  # for one box, two, and more
_FLOOR = 0.002  # half a step of a stored share


def cut_for(layout: Layout) -> float:
    """A photo is as good as its weakest box, and the more boxes there are, the likelier one is a little off.

    A crossed-out box, a count or an icon with no box is a plain yes or no, and keeps the strict line.
    """
    if any(term.negated or term.count or term.box == WHOLE for conjunct in layout for term in conjunct):
        return 0.5
    boxes = min((len(conjunct) for conjunct in layout if conjunct), default=1)
    return float(np.interp(boxes, [1, 2, 3], CUTS))


def stuff_evidence(plane: Array, box: Box) -> Array:
    """Log odds from coverage. A small box says where the icon is; a large one says only that it is there."""
    enough = float(np.interp(box.area, [SMALL_BOX, 1], [ENOUGH_OF_SMALL_BOX, ENOUGH_OF_PHOTO]))
    share = coverage(plane, box)
    return np.log((share + _FLOOR) / (1 + _FLOOR - share) * ((1 - enough) / enough))


def thing_evidence(plane: Array, box: Box, faintest: float) -> Array:
    """Log odds from presence, raised by fit. `faintest` is the least that counts anywhere in a photo;
    a smaller box asks for more, because a neighbour spills into its edge cells."""
    enough = float(np.interp(box.area, [SMALL_BOX, 1], [max(ENOUGH_OF_A_CELL, faintest), faintest]))
    presence = np.log((peak(plane, box) + _FLOOR) / enough)
    return PRESENCE_WEIGHT * presence + COVERAGE_WEIGHT * coverage(plane, box)


def free_evidence(plane: Array, box: Box) -> Array:
    """For a typed or taught icon, which may be stuff or a thing."""
    return thing_evidence(plane, box, FAINTEST_FREE)


def with_prominence(evidence: Array, prominence: Array, box: Box) -> Array:
    """The nearer a box comes to the whole photo, the more it asks what the photo is of. That mostly orders
    the matches: sky is no less there for going unremarked, so only part of it can move the line."""
    weight = max(0, 2 * box.area - 1)
    if not weight:
        return evidence
    evidence = evidence + CROSSING * weight * prominence
    side = np.sign(evidence)
    # The rest of it stretches or shrinks the distance from the line, which it can never cross.
    stretch = np.exp(side * (1 - CROSSING) * weight * prominence)
    return side * np.log1p(np.expm1(np.abs(evidence)) * stretch)
