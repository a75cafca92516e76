"""What speaks for and against each box of a sketch. `sketch.py` weighs these clues.

| Clue | Says |
|---|---|
| `thing` | How well the listed thing that the box gets fits it |
| `nearest` | How far off the nearest is, where it gets none |
| `undrawn` | How much the family's other things stand out, since people draw what does |
| `filled` | How much of the box the icon's map fills |
| `covered` | How much of the map lies in the icon's boxes |
| `outline` | How well a box around the whole map fits |
| `colour` | That the colour is there, in case the thing was missed |
| `figures`, `scenery` | Of the whole drawing: how much the families stand out that it leaves out |
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.counting import colourfulness
from ssrdesk.engines.traces import Plane, Things
from ssrdesk.query.model import WHOLE, Term
from ssrdesk.search.assignment import Offers, assign, favourites
from ssrdesk.search.box_fit import OUTLINE_SPREAD, FoundBoxes, outlines

CHANCE_FIT = 0.01  # a thing that fits no better is not given to a box
SHARED_FIT = 0.0015  # of a thing that another box took: two that overlap may have been found as one
FAINTEST_FIT = 3e-5
OTHER_COLOUR = 0.03  # what is left of a thing's fit if its colour is wrong
A_TRACE = 0.004  # of a photo: what little of an icon any map may have

Clues = dict[str, Array]  # each has a value for every photo of the listing


@dataclass(frozen=True)
class DrawnBox:
    term: Term
    sort: str  # of icon: a table of resources/sketch.toml
    plane: Plane | None
    things: Things | None
    colour: Plane | None

    @property
    def rivalry(self) -> Hashable:
        """Boxes that have the same may compete for one thing or one patch."""
        return self.things.family if self.things else self.plane and self.plane.key

    @property
    def key(self) -> Hashable:
        """The same as long as its clues are."""
        traces: list[Plane | Things | None] = [self.plane, self.things, self.colour]
        return self.term, *((trace.key, trace.photos.version) for trace in traces if trace)


class Findings(NamedTuple):
    clues: Clues
    taken: Offers | None = None  # the thing that the box got, in each photo that has one for it


def find_clues(rivals: Sequence[DrawnBox]) -> list[Findings]:
    """For boxes of one `rivalry`."""
    lists = [box.things for box in rivals if box.things]
    found = _thing_clues(rivals, lists) if lists else [Findings({}) for _ in rivals]
    by_plane = defaultdict(list)
    for box, (clues, _) in zip(rivals, found, strict=True):
        if box.plane:
            clues |= box.plane.photos.recent(("map", box.key), partial(_map_clues, box.plane, box.term))
            by_plane[box.plane].append((box, clues))
        if box.colour:
            clues["colour"] = _colour_clue(box, box.colour)
    for plane, boxes in by_plane.items():
        inside = sum(plane.coverage(box.term.box) * box.term.box.area for box, _ in boxes)
        covered = np.log((inside + A_TRACE / 4) / (plane.coverage(WHOLE) + A_TRACE) + 0.03) / len(boxes)
        for _, clues in boxes:
            clues["covered"] = np.minimum(covered, 0)
    return found


def _map_clues(plane: Plane, term: Term) -> Clues:
    def find_outlines() -> FoundBoxes:
        by_photo = np.zeros((len(plane.photos.listing.ids), 5), np.float32)
        if len(plane.photos):
            by_row = np.concatenate([outlines(block) for block in plane.blocks()])
            by_photo[plane.photos.positions] = plane.photos.pick(by_row)
        values = np.ascontiguousarray(by_photo.T)
        return FoundBoxes(values[1:], OUTLINE_SPREAD, values[0])

    fits = plane.photos.lists((plane.key, "outlines"), find_outlines).fits(term.box)
    return {"filled": np.log(plane.coverage(term.box) + 0.03), "outline": np.log(fits / (CHANCE_FIT / 3) + 1)}


def _thing_clues(boxes: Sequence[DrawnBox], lists: Sequence[Things]) -> list[Findings]:
    family = lists[0].whole_family()
    photo_count = len(family.photos.listing.ids)
    candidates = [
        things.photos.recent(("candidates", box.key), partial(_candidates, things, box.term))
        for box, things in zip(boxes, lists, strict=True)
    ]
    undrawn, found = family.total("prominence", lambda: family.prominences).copy(), []
    offers, wanted, fallbacks = zip(*candidates, strict=True)
    for taken, otherwise in zip(assign(offers, wanted, photo_count), fallbacks, strict=True):
        fit, nearest = np.zeros(photo_count, np.float32), otherwise.copy()
        fit[taken.photos], nearest[taken.photos] = np.log(taken.gains / CHANCE_FIT), 0
        undrawn[taken.photos] -= family.prominences[taken.things]
        found.append(Findings({"thing": fit, "nearest": nearest}, taken))
    share_of_each = np.sqrt(undrawn + 0.02) / len(boxes)
    for clues, _ in found:
        clues["undrawn"] = share_of_each
    return found


def _candidates(things: Things, term: Term) -> tuple[Offers, Offers, Array]:
    """The things that fit enough to be fought over, their favourites, and `nearest` for where none is won."""
    boxes = things.photos.lists(
        (things.key, "boxes"), lambda: FoundBoxes(things.edges, things.spreads, things.chances)
    )
    gains = boxes.fits(term.box)
    if colour := term.colour:
        gains *= things.photos.lists(
            (things.key, colour),
            lambda: OTHER_COLOUR + colourfulness(things.colour_shares(colour), colour) ** 2,
        )
    near = np.flatnonzero(gains > CHANCE_FIT)
    offers = Offers(things.owners[near], things.ids[near], gains[near])
    gains[near] = SHARED_FIT
    best = np.full(len(things.photos.listing.ids), FAINTEST_FIT, np.float32)
    np.maximum.at(best, things.owners, gains)
    return offers, favourites(offers, len(best)), np.log(best / CHANCE_FIT)


def _colour_clue(box: DrawnBox, colour: Plane) -> Array:
    """Of the icon's part of the box or, for a listed thing, of the whole box."""
    place = box.term.box
    if box.plane and not (box.things and box.things.are_things):
        shares = box.plane.share_with(colour, place)
    else:
        shares = colour.coverage(place)
    return np.log(colourfulness(shares, box.term.colour) + 0.1)
