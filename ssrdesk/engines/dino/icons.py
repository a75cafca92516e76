"""How true it is that a built-in icon is in a box: by its map, by the list of things, or by both."""

import numpy as np

from ssrdesk.arrays import Array, sigmoid
from ssrdesk.engines import calibration, counting
from ssrdesk.engines.dino import colours
from ssrdesk.engines.dino.classes import ICONS, WITH_PROMINENCE
from ssrdesk.engines.dino.stored_things import things_of_kinds
from ssrdesk.engines.traces import Plane
from ssrdesk.query import fuzzy
from ssrdesk.query.definitions import KEYWORDS
from ssrdesk.query.model import WHOLE, Box
from ssrdesk.query.things import kinds_of
from ssrdesk.query.vocabulary import MAPPED, Icon
from ssrdesk.store.indexed import Indexed

# The least share of a cell that counts as a thing. A trace of People is a distant person; of Cat, a dog.
FAINTEST_SUPERCLASS, FAINTEST_KIND = 0.08, 0.4
LIST_WEIGHT, LIST_LINE = 0.4, 0.5  # beside the map; the chance from which the list speaks for a thing
ANYONE_WEIGHT, ANYONE_LINE = 0.9, 0.35  # the same for people anywhere in a photo, where the map adds nothing
KEYWORD_PROMINENCE = 1.4  # a keyword asks more than an icon does what the photo is about
CROWD_WEIGHT, SMALLEST_CROWD = 1.5, 7


def icon_truth(icon: Icon, box: Box, photos: Indexed) -> Array:
    """For each of `photos`."""
    if icon.mapped:
        evidence = _map_evidence(icon, box, photos)
        return sigmoid(calibration.with_prominence(evidence, _prominence(icon.name, photos), box))
    if plane := icon_plane(icon, photos):
        return sigmoid(plane.of_photos(lambda block: calibration.stuff_evidence(block, box)))
    return counting.presence_truth(things_of_kinds(kinds_of(icon), photos), box)[photos.positions]


def keyword_truth(keyword: str, photos: Indexed) -> Array:
    evidence = fuzzy.any_of(_map_evidence(MAPPED.find(name), WHOLE, photos) for name in KEYWORDS[keyword])
    return sigmoid(
        calibration.with_prominence(evidence, KEYWORD_PROMINENCE * _prominence(keyword, photos), WHOLE)
    )


def icon_plane(icon: Icon, photos: Indexed) -> Plane | None:
    if icon.is_colour:
        return Plane(photos, icon, lambda: photos.planes(icon, lambda: _colour_blocks(icon, photos)))
    return _map(icon, photos) if icon.mapped else None


def _map(icon: Icon, photos: Indexed) -> Plane:
    return Plane(
        photos, icon, lambda: [block[:, ICONS.index(icon)] for block in photos.rows.blocks("shares")]
    )


def _colour_blocks(icon: Icon, photos: Indexed) -> list[Array]:
    byte, shift = colours.place_of(icon.label.lower())
    steps = (block[:, byte] >> shift & colours.STEPS for block in photos.rows.blocks("colours"))
    # A step is the root of a share, and 15² is near enough to a byte's 255.
    return [step * step + 2 * step for step in steps]


def _map_evidence(icon: Icon, box: Box, photos: Indexed) -> Array:
    plane = _map(icon, photos)
    if not icon.is_thing:
        return plane.of_photos(lambda block: calibration.stuff_evidence(block, box))
    faintest = FAINTEST_SUPERCLASS if MAPPED.children(icon) else FAINTEST_KIND
    evidence = plane.of_photos(lambda block: calibration.thing_evidence(block, box, faintest))
    if icon.name == "People:Crowd":
        return evidence + CROWD_WEIGHT * np.log((_anyone(photos) / SMALLEST_CROWD).clip(0.01, 2))
    if icon.name == "People" and box == WHOLE:
        presence = np.log((_anyone(photos) / ANYONE_LINE).clip(1e-4, 1 / ANYONE_LINE))
        return ANYONE_WEIGHT * presence + calibration.COVERAGE_WEIGHT * plane.coverage(box)[photos.positions]
    if kinds_of(icon):
        listed = _expected_number(icon, box, photos).clip(0.02, 1)
        return evidence + LIST_WEIGHT * np.log(listed / LIST_LINE)
    return evidence


def _anyone(photos: Indexed) -> Array:
    return photos.compute("anyone", lambda numbers: numbers[:, 0])


def _expected_number(icon: Icon, box: Box, photos: Indexed) -> Array:
    return counting.expected_number(things_of_kinds(kinds_of(icon), photos), box)[photos.positions]


def _prominence(name: str, photos: Indexed) -> Array:
    """`name` is an icon's, or a keyword."""
    plane = WITH_PROMINENCE.index(name)
    return photos.compute("prominence", lambda prominences: prominences[:, plane])
