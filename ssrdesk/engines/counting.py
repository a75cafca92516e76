"""Truths from a list of things: that one is in a box, that it has a colour, and that there are so many."""

import numpy as np

from ssrdesk.arrays import Array, sigmoid
from ssrdesk.engines.traces import Things
from ssrdesk.query.model import Box, Count

LINE = 0.55  # the chance from which a thing matches
PRESENCE_WEIGHT, SIZE_WEIGHT = 1.5, 2.0
LARGE = 0.3  # of the photo. A table that fills it is seen no better
# The share of a thing that makes it of a colour. A child in yellow is mostly not yellow, but shadows make
# everything a little black.
ENOUGH_OF_A_COLOUR, ENOUGH_OF_A_DULL_COLOUR = 0.22, 0.55
DULL_COLOURS = ("brown", "grey", "black", "white")
LIKELY_COUNT = 0.33  # the chance of a count from which it matches: there are always its two neighbours


def presence_truth(things: Things, box: Box, colour: str = "") -> Array:
    """Of those that are sure, the largest come first."""
    presence = expected_number(things, box, colour)
    size = things.total(("size", box, colour), lambda: _chances(things, box, colour) * things.areas)
    evidence = PRESENCE_WEIGHT * np.log((presence.clip(max=1) + 0.004) / LINE)
    return sigmoid(evidence + SIZE_WEIGHT * np.sqrt(LARGE * np.tanh(size / LARGE)))


def expected_number(things: Things, box: Box, colour: str = "") -> Array:
    return things.total(("expected", box, colour), lambda: _chances(things, box, colour))


def count_truth(things: Things, box: Box, colour: str, count: Count) -> Array:
    """Each thing is there or not by its own chance. Their sum is taken to be bell-shaped."""
    chances = _chances(things, box, colour) * things.countability
    mean = things.total(("counted", box, colour), lambda: chances)
    variance = things.total(("doubt", box, colour), lambda: chances * (1 - chances))
    steepness = 1.7 / np.sqrt(variance + 0.03)
    at_least = sigmoid(steepness * (mean - count.number + 0.5))
    if count.or_more:
        return at_least
    exactly = at_least - sigmoid(steepness * (mean - count.number - 0.5))
    return exactly / (exactly + LIKELY_COUNT)


def colourfulness(shares: Array, colour: str) -> Array:
    """From the share of something that has a colour, to how far one would call it that, in 0..1."""
    enough = ENOUGH_OF_A_DULL_COLOUR if colour in DULL_COLOURS else ENOUGH_OF_A_COLOUR
    return np.tanh(1.3 * shares / enough)


def _chances(things: Things, box: Box, colour: str) -> Array:
    chances = things.chances if box.area == 1 else things.chances * things.inside(box)
    return chances * colourfulness(things.colour_shares(colour), colour) ** 2 if colour else chances
