"""Gives each drawn box a different thing, in every photo at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ssrdesk.arrays import Array

NONE = -1


class Offers(NamedTuple):
    """The things that could be meant by one box."""

    photos: Array
    things: Array  # small numbers, which are the same in the other boxes' offers
    gains: Array  # float32, above zero


def assign(boxes: Sequence[Offers], photo_count: int) -> Array:
    """(boxes, photos): the position among the box's offers of the one that it gets, or NONE.

    The best pair of a box and a thing is made first, then the best of the rest. A pair is that as soon as
    each is the other's favourite, so a few rounds settle all photos.
    """
    sizes = [len(each.gains) for each in boxes]
    askers = np.concatenate([number * photo_count + each.photos for number, each in enumerate(boxes)])
    things = np.concatenate([each.things for each in boxes])
    # A gain's bits order as it does. Below them is the offer's position, which also settles ties.
    priorities = np.concatenate([each.gains for each in boxes]).view(np.int32).astype(np.int64) << 32
    priorities |= np.arange(len(askers))
    starts = np.cumsum([0, *sizes[:-1]])
    chosen = np.full(len(boxes) * photo_count, NONE)
    best_of_asker, best_of_thing = (
        np.zeros(len(chosen), np.int64),
        np.zeros(things.max(initial=0) + 1, np.int64),
    )
    is_taken = np.zeros(len(best_of_thing), bool)
    while len(askers):
        np.maximum.at(best_of_asker, askers, priorities)
        np.maximum.at(best_of_thing, things, priorities)
        made = np.flatnonzero((best_of_asker[askers] == priorities) & (best_of_thing[things] == priorities))
        chosen[askers[made]] = (priorities[made] & 0xFFFFFFFF) - starts[askers[made] // photo_count]
        is_taken[things[made]] = True
        open_offers = np.flatnonzero((chosen[askers] == NONE) & ~is_taken[things])
        askers, things, priorities = askers[open_offers], things[open_offers], priorities[open_offers]
        best_of_asker[askers] = best_of_thing[things] = 0
    return chosen.reshape(len(boxes), photo_count)
