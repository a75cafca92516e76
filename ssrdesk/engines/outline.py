"""From a photo's icon map to a few rectangles that describe it: "Use this photo's layout"."""

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.icon_map import IconMap
from ssrdesk.query.model import Box, Conjunct, Term

MOST_TERMS, MOST_THINGS, MOST_REGIONS = 6, 4, 4
SMALLEST_STUFF, SMALLEST_THING, SMALLEST_LISTED = 0.07, 0.012, 0.004
DOMINANT = 0.8  # the part of a superclass that one kind must have to be named instead
# Their kinds are parts of a person, or shade into one another, so naming one would narrow a search by chance.
ALWAYS_GENERAL = ("People", "Building", "Mountain")


def outline(icon_map: IconMap) -> Conjunct:
    """The things that stand out, then as many of the regions as there is room for."""
    things = sorted(icon_map.things, key=lambda thing: -thing.box.area * thing.confidence**4)[:MOST_THINGS]
    terms = [Term(thing.icon.name, thing.box) for thing in things if thing.box.area >= SMALLEST_LISTED]
    patches = [patch for patch in icon_map.patches if patch.box.area >= SMALLEST_STUFF][:MOST_REGIONS]
    terms += [Term(patch.icon.name, patch.box) for patch in patches]
    listed = {each.icon.parent or each.icon.name for each in (*icon_map.things, *patches)}
    terms += [term for term in _regions(icon_map) if term.icon.partition(":")[0] not in listed]
    return tuple(sorted(terms[:MOST_TERMS], key=lambda term: -term.box.area))


def _regions(icon_map: IconMap) -> list[Term]:
    """One for each superclass, the weightiest first."""
    groups: dict[str, list[int]] = {}
    for index, icon in enumerate(icon_map.icons):
        groups.setdefault(icon.parent or icon.name, []).append(index)
    found = []
    for name, members in groups.items():
        amounts = icon_map.shares[members].sum(axis=(1, 2))
        main = members[amounts.argmax()]
        if amounts.max() >= DOMINANT * amounts.sum() and name not in ALWAYS_GENERAL:
            name, members = icon_map.icons[main].name, [main]
        is_thing = icon_map.icons[main].is_thing
        box = _best_rectangle(icon_map.shares[members].sum(axis=0) - (0.4 if is_thing else 0.55))
        if box and box.area >= (SMALLEST_THING if is_thing else SMALLEST_STUFF):
            found.append((box.area * (4 if is_thing else 1), Term(name, box)))
    return [term for _, term in sorted(found, key=lambda each: -each[0])[:MOST_REGIONS]]


def _best_rectangle(gains: Array) -> Box | None:
    """The one with the highest sum, if that is above zero."""
    summed = np.pad(gains.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    bands = summed[None, :, :] - summed[:, None, :]  # (top, bottom, up to column)
    totals = bands[:, :, None, :] - bands[:, :, :, None]  # (top, bottom, left, right)
    top, bottom, left, right = np.indices(totals.shape)
    totals[(top >= bottom) | (left >= right)] = 0
    y0, y1, x0, x1 = np.array(np.unravel_index(totals.argmax(), totals.shape)) / np.repeat(gains.shape, 2)
    return Box(x0, y0, x1, y1) if totals.max() > 0 else None
