"""What speaks for and against each box of a sketch. `sketch.py` weighs these clues."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.counting import colourfulness, expected_number
from ssrdesk.engines.traces import Plane, Things
from ssrdesk.query.model import WHOLE, Box, Term
from ssrdesk.search.assignment import NONE, Offers, assign

# How far a box drawn from memory is usually off: in its centre, and in the logarithm of its sides.
PLACE_ERROR, SIZE_ERROR = 0.06, 0.27
TAILS = 4  # Student's degrees of freedom: now and then it is far off
CHANCE_FIT = 0.004  # a thing that fits no better is as good as none
MARGIN = 0.05  # what lies this near a box is counted as in it
OTHER_COLOUR = 0.03  # what is left of a thing's fit if its colour is wrong
SPREAD_WEIGHT = 1.0


@dataclass
class DrawnBox:
    term: Term
    sort: str  # of icon: see `sketch.WEIGHTS`
    plane: Plane | None
    things: Things | None
    colour: Plane | None
    clues: dict[str, Array] = field(default_factory=dict)  # each has a value for every photo of the listing
    taken: Array | None = None  # for each photo, the position among `things` of the one that it got


def find_clues(boxes: Sequence[DrawnBox]) -> None:
    by_plane, by_family = defaultdict(list), defaultdict(list)
    for box in boxes:
        if box.plane:
            by_plane[box.plane.key].append(box)
        if box.things:
            by_family[box.things.family].append(box)
        if box.colour:
            box.clues["colour"] = _colour_clue(box, box.colour)
    for same_icon in by_plane.values():
        _map_clues(same_icon)
    for same_family in by_family.values():
        _thing_clues(same_family)


def _map_clues(boxes: list[DrawnBox]) -> None:
    """`filled`: the icon fills its box. `covered`: the boxes of this icon have most of what there is of it."""
    plane = boxes[0].plane
    assert plane
    near_boxes = sum(plane.coverage(grown := _grown(box.term.box)) * grown.area for box in boxes)
    amount = plane.coverage(WHOLE)
    covered = np.log(((near_boxes + 0.001) / (amount + 0.004)).clip(max=1) + 0.03) / len(boxes)
    for box in boxes:
        filled = plane.coverage(box.term.box)
        box.clues |= {"filled": np.log(filled + 0.03), "crammed": filled, "covered": covered}
        box.clues["outline"] = np.log1p(_fits(plane.outlines(), box.term.box) / CHANCE_FIT)


def _thing_clues(boxes: list[DrawnBox]) -> None:
    """`thing`: how well the box's own thing fits it. `anywhere`: there is such a thing at all. `undrawn`: how
    much the family's other things stand out, since people draw what does."""
    family = boxes[0].things.whole_family()
    photo_count = len(family.photos.listing.ids)
    found = [box.things.photos.lists((box.things.key, box.term), partial(_offers, box)) for box in boxes]
    chosen = assign([offers for _, offers in found], photo_count)
    undrawn = family.total("prominence", lambda: family.prominences)
    for box, (positions, offers), choice in zip(boxes, found, chosen, strict=True):
        # NONE picks the value that is appended.
        box.taken = np.append(positions, NONE)[choice]
        box.clues["thing"] = np.log1p(np.append(offers.gains, np.float32(0))[choice] / CHANCE_FIT)
        box.clues["anywhere"] = np.log(expected_number(box.things, WHOLE).clip(max=1) + 0.03)
        undrawn = undrawn - np.append(family.prominences[offers.things], np.float32(0))[choice]
    for box in boxes:
        box.clues["undrawn"] = np.sqrt(undrawn.clip(min=0) + 0.02) / len(boxes)


def _offers(box: DrawnBox) -> tuple[Array, Offers]:
    things, colour = box.things, box.term.colour
    gains = _fits(things, box.term.box)
    positions = np.flatnonzero(gains > CHANCE_FIT / 3)
    gains = gains[positions]
    if colour:
        gains *= OTHER_COLOUR + colourfulness(things.colour_shares(colour)[positions], colour) ** 2
    return positions, Offers(things.owners[positions], things.ids[positions], gains)


def _fits(things: Things, box: Box) -> Array:
    """Each thing's chance, times how likely it is to be drawn as this box."""
    x, y, width, height = things.places
    variance = (SPREAD_WEIGHT * things.spreads) ** 2
    place = PLACE_ERROR**2 + variance
    size = SIZE_ERROR**2 + 2 * variance / np.exp(width + height)
    misplaced = (x - (box.x0 + box.x1) / 2) ** 2 + (y - (box.y0 + box.y1) / 2) ** 2
    missized = (width - float(np.log(box.x1 - box.x0 + 0.02))) ** 2 + (
        height - float(np.log(box.y1 - box.y0 + 0.02))
    ) ** 2
    errors = misplaced / place + missized / size
    return (
        things.chances
        * (PLACE_ERROR**2 / place * SIZE_ERROR**2 / size)
        * (1 + errors / TAILS) ** -((TAILS + 4) / 2)
    )


def _colour_clue(box: DrawnBox, colour: Plane) -> Array:
    """Of the icon's part of the box or, for a thing, of the whole box, in case the thing was missed."""
    place = box.term.box
    if box.plane and (not box.things or box.sort == "listed stuff"):
        shares = box.plane.where_also(colour).coverage(place) / (box.plane.coverage(place) + 0.03)
    else:
        shares = colour.coverage(place)
    return np.log(colourfulness(shares, box.term.colour) + 0.1)


def _grown(box: Box) -> Box:
    return Box(
        max(box.x0 - MARGIN, 0), max(box.y0 - MARGIN, 0), min(box.x1 + MARGIN, 1), min(box.y1 + MARGIN, 1)
    )
