"""A drawing read as a sketch of one photo: position and size count, and every box adds evidence."""

import tomllib
from collections.abc import Hashable
from functools import cached_property, partial, reduce
from importlib.resources import files
from itertools import chain

import numpy as np

from ssrdesk.arrays import Array, sigmoid
from ssrdesk.query import fuzzy
from ssrdesk.query.model import WHOLE, Box, Conjunct, Query, Term
from ssrdesk.query.subject import NAMED
from ssrdesk.query.things import THING_KINDS, kinds_of
from ssrdesk.search.assignment import Offers
from ssrdesk.search.clues import Clues, DrawnBox, find_clues
from ssrdesk.search.scoring import Scorer

# What people draw if it stands out in a photo.
NOTICED = {
    "figures": ("People", "Animal", "Vehicle", "Food"),
    "scenery": ("Sky", "Water", "Foliage", "Mountain", "Building"),
}
USUALLY_LEFT_OUT = 0.25
# The log odds that each clue is worth, by the sort of icon, and the evidence from which a box holds.
WEIGHTS: dict[str, dict[str, float]] = tomllib.loads(
    files("ssrdesk.resources").joinpath("sketch.toml").read_text("utf-8")
)
OTHER_SHAPE = 2.0  # the log odds against a portrait photo for a landscape drawing, and the reverse
SURE_CONDITION = 0.75  # a condition that is this true takes nothing from the fit
LENIENCY = 0.6  # for each box after the first: the more there are, the likelier one is misremembered
SOFTNESS = 2  # from evidence to the log odds of a truth value

Weighed = tuple[Array, Offers | None]  # the evidence for a box, and the things that it took


class Sketch:
    """Crossed-out boxes, counts, and icons with no place of their own are conditions. They keep their plain
    meaning, and a photo that fails one is no match however well it fits. Without `fit`, all are that."""

    def __init__(self, conjunct: Conjunct, query: Query, scorer: Scorer) -> None:
        self._conjunct, self._shape, self._scorer = conjunct, query.shape, scorer
        sketched = conjunct if query.fit and scorer.engine.finds_things else ()
        drawn = {number: _as_drawn(term, scorer) for number, term in enumerate(sketched)}
        self.boxes = {number: box for number, box in drawn.items() if box}

    def truth(self) -> Array:
        conditions = [self.term_truth(n) for n in range(len(self._conjunct)) if n not in self.boxes]
        if not self.boxes:
            return fuzzy.all_of(conditions)
        evidence = reduce(np.add, (evidence for evidence, _ in self._weighed.values()))
        for name, clue in self.unmentioned().items():
            evidence = evidence + WEIGHTS["drawing"][name] * clue
        if self._shape:
            evidence = evidence - OTHER_SHAPE * self._scorer.is_of_other_shape(self._shape)
        truth = sigmoid((evidence + LENIENCY * (len(self.boxes) - 1)) / (SOFTNESS * len(self.boxes)))
        if conditions:
            met = fuzzy.all_of(conditions)
            truth *= np.maximum(met, 0.5 + (met - 0.5) * (0.5 / (SURE_CONDITION - 0.5))).clip(max=1)
        return truth

    def term_truth(self, number: int) -> Array:
        if number in self.boxes:
            return sigmoid(self._weighed[number][0] / SOFTNESS)
        return fuzzy.literal_truth(self._conjunct[number], self._scorer.term_truth)

    def thing_found(self, number: int, position: int) -> Box | None:
        """For one box, in the photo at this position of the listing: the thing that it took, or else the
        likeliest one there that no other box took."""
        things = self.boxes[number].things if number in self.boxes else None
        if things is None:
            return None
        family, taken = things.whole_family(), {}
        for rival, (_, offers) in self._weighed.items():
            if offers and self.boxes[rival].rivalry == things.family:
                taken[rival] = offers.things[offers.photos == position].tolist()
        is_free = (things.owners == position) & ~np.isin(things.ids, list(chain(*taken.values())))
        chances = things.chances * things.inside(self.boxes[number].term.box) * is_free
        if taken[number] and self._weighed[number][0][position] >= 0:
            return family.box_of(taken[number][0])
        sure = [thing for thing in taken[number] if family.chances[thing] >= 0.5]
        sure += things.ids[np.flatnonzero(chances >= 0.5)].tolist()
        return family.box_of(sure[0]) if sure else None

    def unmentioned(self) -> Clues:
        """How much the families stand out that the drawing leaves out. A taught icon may stand for any."""
        icons = [self._scorer.icon_of(term) for term in self._conjunct]
        if len(self.boxes) < 2 or any(icon.kind != NAMED and not kinds_of(icon) for icon in icons):
            return {}
        mentioned = {THING_KINDS[kind].family for icon in icons for kind in kinds_of(icon)}
        mentioned |= {icon.parent or icon.name for icon in icons}
        return {
            name: np.sqrt(self._scorer.prominence(frozenset(families) - mentioned) + 0.02) - USUALLY_LEFT_OUT
            for name, families in NOTICED.items()
        }

    def rivals(self) -> list[dict[int, DrawnBox]]:
        groups: dict[Hashable, dict[int, DrawnBox]] = {}
        for number, box in self.boxes.items():
            groups.setdefault(box.rivalry, {})[number] = box
        return list(groups.values())

    @cached_property
    def _weighed(self) -> dict[int, Weighed]:
        """While one box is dragged, only it and its rivals are weighed again."""
        weighed: dict[int, Weighed] = {}
        for group in self.rivals():
            boxes = list(group.values())
            found = self._scorer.drawable.recent(tuple(box.key for box in boxes), partial(_weigh, boxes))
            weighed.update(zip(group, found, strict=True))
        return weighed


def _weigh(rivals: list[DrawnBox]) -> list[Weighed]:
    weighed = []
    for box, (clues, taken) in zip(rivals, find_clues(rivals), strict=True):
        weights = WEIGHTS[box.sort]
        evidence = reduce(np.add, (weights[name] * clue for name, clue in clues.items()))
        weighed.append((evidence - weights["line"], taken))
    return weighed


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
        sort = "colour" if icon.is_colour else "mapped" if icon.mapped else "typed or taught"
    else:
        return None
    return DrawnBox(term, sort, plane, things, scorer.colour_plane(term.colour) if term.colour else None)
