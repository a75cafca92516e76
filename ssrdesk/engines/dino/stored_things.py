"""Reads the stored lists of things: for an icon across the library, or for one photo."""

import weakref
from collections.abc import Sequence
from functools import cache

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.dino import colours
from ssrdesk.engines.dino.thing_list import (
    CHANCE,
    COLOURS,
    EDGES,
    FAINTEST,
    FIELDS,
    KIND_SHARES,
    KINDS,
    LARGEST_SPREAD,
    MOST_THINGS,
    SPREAD,
)
from ssrdesk.engines.icon_map import Thing
from ssrdesk.engines.traces import Things
from ssrdesk.query import definitions
from ssrdesk.query.model import Box
from ssrdesk.query.things import THING_KINDS, kinds_of
from ssrdesk.query.vocabulary import BUILT_IN, Icon
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.rows import TILE

SHOWN_FROM, NAMED_FROM, COLOURED_FROM = 0.5, 0.75, 0.5  # a chance; a kind's share of it; a colour's share


def things_of_kinds(kinds: tuple[int, ...], photos: Indexed) -> Things:
    # They are kept by `photos`, and must not keep it and its mapped files in turn.
    return _remembered(kinds, weakref.proxy(photos))


def _remembered(kinds: tuple[int, ...], photos: Indexed) -> Things:
    return photos.lists(kinds, lambda: _read_kinds(kinds, photos))


def _read_kinds(kinds: tuple[int, ...], photos: Indexed) -> Things:
    family = THING_KINDS[kinds[0]].family
    owners, fields = photos.lists(family, lambda: _read_family(family, photos))
    chances = _chances(fields, kinds)
    kept = np.flatnonzero(chances >= FAINTEST / 2)
    fields = fields.take(kept, axis=1)
    return Things(
        photos,
        ("things", kinds),
        family,
        owners=owners[kept],
        ids=kept,
        chances=chances[kept],
        edges=fields[EDGES] / np.float32(255),
        spreads=fields[SPREAD] * np.float32(LARGEST_SPREAD / 255),
        colour_shares=cache(lambda colour: colours.unpack(fields[COLOURS], colour)),
        whole_family=lambda: _remembered(_kinds_of_family(family), photos),
    )


def _read_family(family: str, photos: Indexed) -> tuple[Array, Array]:
    """The position in the listing of each of the family's things, and their (FIELDS, things) bytes."""
    kinds = _kinds_of_family(family)
    rows, fields, start = [np.empty(0, int)], [np.empty((FIELDS, 0), np.uint8)], 0
    for block in photos.rows.blocks("things"):
        likeliest = block[:, KINDS.start]
        is_wanted = (likeliest >= kinds[0]) & (likeliest <= kinds[-1]) & (block[:, CHANCE] > 0)
        tiles, within = np.divmod(np.flatnonzero(is_wanted), MOST_THINGS * TILE)
        rows.append(start + tiles * TILE + within % TILE)
        firsts = tiles * (FIELDS * MOST_THINGS * TILE) + within
        fields.append(np.stack([block.take(firsts + field * MOST_THINGS * TILE) for field in range(FIELDS)]))
        start += len(block) * TILE
    owner_of_row = np.full(start, -1)
    owner_of_row[photos.pick(np.arange(start))] = photos.positions
    owners = owner_of_row[np.concatenate(rows)]
    return owners[owners >= 0], np.concatenate(fields, axis=1).compress(owners >= 0, axis=1)


def _kinds_of_family(family: str) -> tuple[int, ...]:
    return kinds_of(BUILT_IN.find(family))


def _chances(fields: Array, kinds: Sequence[int]) -> Array:
    """For things of the kinds' family."""
    chances = fields[CHANCE] / np.float32(255)
    if len(kinds) == len(_kinds_of_family(THING_KINDS[kinds[0]].family)):
        return chances
    is_wanted = np.isin(np.arange(256), kinds)
    shares = (is_wanted.take(fields[KINDS]) * fields[KIND_SHARES]).sum(axis=0, dtype=np.float32) / 255
    return chances * shares


def things_in(fields: Array) -> tuple[Thing, ...]:
    """Those that one photo surely has, largest first, each under the narrowest icon that is sure."""
    things = []
    for one in fields.T[fields[CHANCE] >= 255 * SHOWN_FROM]:
        x0, y0, x1, y1 = one[EDGES] / 255
        if x0 < x1 and y0 < y1:
            shares = {colour: colours.unpack(one[COLOURS], colour) for colour in definitions.COLOURS}
            colour = next((name for name, share in shares.items() if share > COLOURED_FROM), "")
            things.append(Thing(_narrowest_icon(one), Box(x0, y0, x1, y1), float(one[CHANCE] / 255), colour))
    return tuple(sorted(things, key=lambda thing: -thing.box.area))


def _narrowest_icon(fields: Array) -> Icon:
    kind = THING_KINDS[fields[KINDS.start]]
    for icon in map(BUILT_IN.find, kind.icons):
        if icon.label not in ("Figure", "Other") and (
            _chances(fields, kinds_of(icon)) >= NAMED_FROM * fields[CHANCE] / 255
        ):
            return icon
    return BUILT_IN.find(kind.family)
