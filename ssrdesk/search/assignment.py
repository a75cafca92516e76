"""Gives each drawn box a different thing, in every photo at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ssrdesk.arrays import Array

_SETTLED = -1


class Offers(NamedTuple):
    """The things that could be meant by one box."""

    photos: Array
    things: Array  # small numbers, which are the same in the other boxes' offers
    gains: Array  # float32, above zero

    def at(self, positions: Array) -> "Offers":
        return Offers(*(part[positions] for part in self))


def favourites(offers: Offers, photo_count: int) -> Offers:
    """The best in each photo; of equals, the last."""
    best = np.zeros(photo_count, np.float32)
    np.maximum.at(best, offers.photos, offers.gains)
    tops = np.flatnonzero(offers.gains == best[offers.photos]).astype(np.int32)
    last = np.full(photo_count, -1, np.int32)
    np.maximum.at(last, offers.photos[tops], tops)
    return offers.at(last[np.flatnonzero(last >= 0)])


def assign(boxes: Sequence[Offers], wanted: Sequence[Offers], photo_count: int) -> list[Offers]:
    """The offers that each box takes: at most one in a photo. `wanted` are each box's `favourites`.
    In most photos, no two want the same thing."""
    is_wanted = np.zeros(max(each.things.max(initial=0) for each in wanted) + 1, bool)
    is_contested = np.zeros(photo_count, bool)
    for each in wanted:
        is_contested[each.photos[is_wanted[each.things]]] = True
        is_wanted[each.things] = True
    if not is_contested.any():
        return list(wanted)
    settled = _settle([each.at(np.flatnonzero(is_contested[each.photos])) for each in boxes], photo_count)
    uncontested = [each.at(np.flatnonzero(~is_contested[each.photos])) for each in wanted]
    return [Offers(*map(np.append, some, others)) for some, others in zip(uncontested, settled, strict=True)]


def _settle(boxes: Sequence[Offers], photo_count: int) -> list[Offers]:
    """The best pair of a box and a thing is made first, then the best of the rest. A pair is that as soon as
    each is the other's favourite, so a few rounds settle all photos."""
    askers = np.concatenate([number * photo_count + each.photos for number, each in enumerate(boxes)])
    things = np.concatenate([each.things for each in boxes])
    # A gain's bits order as it does. Below them is the offer's position, which also settles ties.
    priorities = np.concatenate([each.gains for each in boxes]).view(np.int32).astype(np.int64) << 32
    priorities |= np.arange(len(askers))
    is_taken = np.zeros(len(askers), bool)
    best_of_asker = np.zeros(len(boxes) * photo_count, np.int64)
    best_of_thing = np.zeros(things.max(initial=0) + 1, np.int64)
    while len(askers):
        np.maximum.at(best_of_asker, askers, priorities)
        np.maximum.at(best_of_thing, things, priorities)
        pairs = np.flatnonzero((best_of_asker[askers] == priorities) & (best_of_thing[things] == priorities))
        is_taken[priorities[pairs] & 0xFFFFFFFF] = True
        best_of_asker[askers[pairs]] = best_of_thing[things[pairs]] = _SETTLED
        left = np.flatnonzero((best_of_asker[askers] | best_of_thing[things]) >= 0)
        askers, things, priorities = askers[left], things[left], priorities[left]
        best_of_asker[askers] = best_of_thing[things] = 0
    by_box = np.split(is_taken, np.cumsum([len(each.gains) for each in boxes[:-1]], dtype=int))
    return [offers.at(np.flatnonzero(taken)) for offers, taken in zip(boxes, by_box, strict=True)]
