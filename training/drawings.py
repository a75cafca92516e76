"""Drawings as people might make them from memory, made by a program from a photo's boxes and masks."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.dino import colours
from ssrdesk.engines.dino.geometry import areas
from ssrdesk.query.definitions import COLOURS
from ssrdesk.query.model import WHOLE, Box, Conjunct, Term
from ssrdesk.query.subject import TYPED
from ssrdesk.query.things import THING_KINDS
from ssrdesk.query.vocabulary import COLOUR, MAPPED
from training.boxes import Boxes
from training.photos import TrainingPhoto
from training.views import Piece, view_boxes

SMALLEST_THING, SMALLEST_STUFF = 0.008, 0.04
SHIFT, RESIZING = 0.05, 0.2  # of a careful drawing
CARELESS = 0.25  # the share of drawings that are off by twice as much
COLOURED, MAIN_COLOUR = 0.25, 0.35  # the share of boxes that get a colour; the least share that is remembered
WRONG_COLOUR, COLOUR_ALONE = 0.1, 0.2
STUFF_INSET = 0.12


def drawings_of(photo: TrainingPhoto, boxes: Boxes, random: np.random.Generator) -> Iterator[Conjunct]:
    """Without end. People draw what is large, but not always the very largest, and some leave out whatever
    is not among the first icons."""
    boxes, pixels = view_boxes([boxes], (Piece(0, WHOLE, False),)), colours.pixel_colours(photo.open())
    while True:
        naming = random.choice(["first icons", "all icons", "typed"])
        terms = list(_things(boxes, naming, random))
        terms.sort(key=lambda term: -term.box.area * random.lognormal(0, 0.4))
        carelessness = 2 if random.random() < CARELESS else 1
        yield tuple(
            _redrawn(_coloured(term, pixels, random), carelessness, random)
            for term in terms[: random.integers(2, 5)]
        )


def _things(boxes: Boxes, naming: str, random: np.random.Generator) -> Iterator[Term]:
    for edges, kinds, weight in zip(boxes.edges.clip(0, 1), boxes.kinds, boxes.weights, strict=True):
        kind = THING_KINDS[kinds.argmax()]
        if weight < 0.9 or areas(edges) < (SMALLEST_STUFF if kind.is_stuff else SMALLEST_THING):
            continue
        # Stuff has ragged ends, which some leave out.
        inset = (edges[2:] - edges[:2]) * random.uniform(0, STUFF_INSET) * kind.is_stuff
        box = Box(*edges[:2] + inset, *edges[2:] - inset)
        mapped = [name for name in kind.icons if MAPPED.get(name) and name != "People:Figure"]
        if mapped and (naming != "all icons" or kinds.sum() > 1 or random.random() < 0.5):
            yield Term(mapped[0], box)
        elif naming == "typed":
            yield Term(kind.name, box, kind=TYPED)
        elif naming == "all icons":
            yield Term(kind.icons[0], box)


def _coloured(term: Term, pixels: Array, random: np.random.Generator) -> Term:
    box, side = term.box, colours.SIDE
    across, down = (box.x1 - box.x0) / 5, (box.y1 - box.y0) / 5
    rows = slice(int(side * (box.y0 + down)), int(side * (box.y1 - down)) + 1)
    shares = pixels[rows, int(side * (box.x0 + across)) : int(side * (box.x1 - across)) + 1].mean(axis=(0, 1))
    colour = random.choice(len(shares)) if random.random() < WRONG_COLOUR else shares.argmax()
    is_coloured = random.random() < COLOURED and shares.max() >= MAIN_COLOUR
    if is_coloured and random.random() < COLOUR_ALONE:
        return Term(f"{COLOUR}:{list(COLOURS)[colour]}", box)
    return replace(term, colour=list(COLOURS)[colour]) if is_coloured else term


def _redrawn(term: Term, carelessness: float, random: np.random.Generator) -> Term:
    starts, ends = np.array([[term.box.x0, term.box.y0], [term.box.x1, term.box.y1]])
    centre = ((starts + ends) / 2 + random.normal(0, carelessness * SHIFT, 2)).clip(0.02, 0.98)
    size = ((ends - starts) * random.lognormal(0, carelessness * RESIZING, 2)).clip(min=0.04)
    box = Box(*(centre - size / 2).clip(0, 1), *(centre + size / 2).clip(0, 1))
    return replace(term, box=Box(0.01, 0, 1, 1) if box == WHOLE else box)
