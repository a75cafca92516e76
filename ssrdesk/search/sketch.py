"""A drawing read as a sketch of one photo: position and size count, and every box adds evidence."""

from functools import cached_property

import numpy as np

from ssrdesk.arrays import Array, sigmoid
from ssrdesk.query import fuzzy
from ssrdesk.query.model import WHOLE, Box, Conjunct, Query, Term
from ssrdesk.search.assignment import NONE
from ssrdesk.search.clues import DrawnBox, find_clues
from ssrdesk.search.scoring import Scorer

# The log odds that each clue is worth, by the sort of icon, and where a box begins to hold.
# `python -m training.sketch` fits them.
_T = {"thing": 0.8, "anywhere": 0.3, "undrawn": -1.0, "colour": 0.5}
_M = {"filled": 1.0, "crammed": 0.0, "covered": 1.0, "outline": 0.3, "colour": 1.0}
WEIGHTS: dict[str, dict[str, float]] = {
    "listed stuff": {
        "filled": 0.8,
        "crammed": 0.6,
        "covered": 0.89,
        "outline": 0.44,
        "colour": 1.56,
        "thing": 0.6,
        "anywhere": 0.62,
        "undrawn": -1.67,
        "line": -0.08,
    },
    "stuff": {
        "filled": 1.3,
        "crammed": 0.15,
        "covered": 1.13,
        "outline": 0.65,
        "colour": 2.26,
        "line": -1.06,
    },
    "colour": {
        "filled": 1.3,
        "crammed": 0.15,
        "covered": 1.13,
        "outline": 0.65,
        "colour": 2.26,
        "line": -1.06,
    },
    "mapped thing": {
        "filled": 0.72,
        "crammed": -1.04,
        "covered": 1.03,
        "outline": 0.12,
        "colour": 1.42,
        "thing": 1.18,
        "anywhere": 0.52,
        "undrawn": -3.17,
        "line": -1.01,
    },
    "listed thing": {"thing": 1.5, "anywhere": 0.85, "undrawn": -1.48, "colour": 1.43, "line": -0.69},
    "typed thing": {
        "filled": 2.01,
        "crammed": -0.3,
        "covered": 0.74,
        "outline": 0.56,
        "colour": 1.48,
        "thing": 1.34,
        "anywhere": 0.62,
        "undrawn": -1.17,
        "line": -5.08,
    },
    "other": {
        "filled": 2.88,
        "crammed": 0.07,
        "covered": 2.0,
        "outline": 0.57,
        "colour": 1.33,
        "line": -8.11,
    },
}
OTHER_SHAPE = 2.0  # the log odds against a portrait photo for a landscape drawing, and the reverse
SURE_CONDITION = 0.75  # a condition that is this true takes nothing from the fit


class Sketch:
    """Crossed-out boxes, counts, and icons with no place of their own are conditions. They keep their plain
    meaning, and a photo that fails one is no match however well it fits. Without `fit`, all are conditions."""

    def __init__(self, conjunct: Conjunct, query: Query, scorer: Scorer) -> None:
        self._conjunct, self._shape, self._scorer = conjunct, query.shape, scorer
        sketched = conjunct if query.fit and scorer.engine.finds_things else ()
        drawn = {number: _as_drawn(term, scorer) for number, term in enumerate(sketched)}
        self.boxes = {number: box for number, box in drawn.items() if box}

    def truth(self) -> Array:
        conditions = [self.term_truth(n) for n in range(len(self._conjunct)) if n not in self.boxes]
        if not self.boxes:
            return fuzzy.all_of(conditions)
        evidence = sum(self._evidence.values())
        if self._shape:
            evidence = evidence - OTHER_SHAPE * self._scorer.is_of_other_shape(self._shape)
        truth = sigmoid(evidence / (2 * len(self.boxes)))
        if conditions:
            met = fuzzy.all_of(conditions)
            truth *= np.maximum(met, 0.5 + (met - 0.5) * (0.5 / (SURE_CONDITION - 0.5))).clip(max=1)
        return truth

    def term_truth(self, number: int) -> Array:
        if number in self.boxes:
            return sigmoid(self._evidence[number] / 2)
        return fuzzy.literal_truth(self._conjunct[number], self._scorer.term_truth)

    def thing_taken(self, number: int, position: int) -> Box | None:
        """In the photo at this position of the listing. Call `truth` first."""
        box = self.boxes.get(number)
        if not box or not box.things or box.taken is None or box.taken[position] == NONE:
            return None
        return box.things.box_of(box.taken[position])

    @cached_property
    def _evidence(self) -> dict[int, Array]:
        find_clues(list(self.boxes.values()))
        return {
            number: sum(WEIGHTS[box.sort][name] * clue for name, clue in box.clues.items())
            - WEIGHTS[box.sort]["line"]
            for number, box in self.boxes.items()
        }


def _as_drawn(term: Term, scorer: Scorer) -> DrawnBox | None:
    if term.negated or term.count or term.box == WHOLE:
        return None
    icon = scorer.icon_of(term)
    plane, things = scorer.plane(icon), scorer.things(icon)
    if things and not icon.is_thing:
        sort = "listed stuff"
    elif things:
        sort = "mapped thing" if icon.mapped else "typed thing" if plane else "listed thing"
    elif plane:
        sort = "colour" if icon.is_colour else "other" if icon.is_thing else "stuff"
    else:
        return None
    return DrawnBox(term, sort, plane, things, scorer.colour_plane(term.colour) if term.colour else None)
