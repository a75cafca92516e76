"""Boxes around the patches of sky, water and such in people's masks."""

import numpy as np
from skimage.measure import label, regionprops

from ssrdesk.arrays import Array
from ssrdesk.query.things import THING_KINDS
from training.classes import CLASSES, members
from training.masks import class_names, read_mask
from training.photos import TrainingPhoto

SIDE = 96
SMALLEST = 0.012  # of the picture
IS_STUFF = np.array([kind.is_stuff for kind in THING_KINDS])


def stuff_map(photo: TrainingPhoto) -> Array | None:
    """(SIDE, SIDE) positions in THING_KINDS, or 0; None unless its mask has all of the scene."""
    if not photo.mask or "sky" not in class_names(photo.mask):
        return None
    allowed, covered = read_mask(photo.mask, SIDE, indoors=None)
    kind_of_class = np.zeros(len(allowed), np.uint8)
    for kind in np.flatnonzero(IS_STUFF):
        others = np.delete(np.arange(len(CLASSES)), members(THING_KINDS[kind].icons[0]))
        kind_of_class[~allowed[:, others].any(axis=1)] = kind
    return kind_of_class[covered.argmax(axis=1)].reshape(SIDE, SIDE)


def stuff_boxes(kinds: Array) -> tuple[Array, Array]:
    """The edges of each patch in a `stuff_map` or a part of one, and its kind as booleans."""
    patches = [each for each in regionprops(label(kinds)) if each.area >= SMALLEST * kinds.size]
    corners = np.reshape([each.bbox for each in patches], (-1, 4)) / np.tile(kinds.shape, 2)
    found = [kinds[tuple(each.coords[0])] for each in patches]
    return corners[:, [1, 0, 3, 2]], np.eye(len(THING_KINDS), dtype=bool)[found]
