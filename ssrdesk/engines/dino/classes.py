"""How the head's classes add up to icons, and what its trained files must have been made for."""

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.models import hub
from ssrdesk.models.dino import GRID
from ssrdesk.query.definitions import KEYWORDS
from ssrdesk.query.things import THING_KINDS
from ssrdesk.query.vocabulary import MAPPED

ICONS = list(MAPPED)
LEAVES = MAPPED.leaves()  # the icons without children
CLASSES = [*(icon.name for icon in LEAVES), "none"]  # the head's outputs
WITH_PROMINENCE = [*(icon.name for icon in ICONS), *KEYWORDS]

BASIS_TRAINED_FOR = {"backbone": hub.DINO.build, "grid": GRID}
HEADS_TRAINED_FOR = BASIS_TRAINED_FOR | {"classes": CLASSES, "prominences": WITH_PROMINENCE}
HEADS_TRAINED_FOR["things"] = [kind.name for kind in THING_KINDS]


def _classes_of_icons() -> Array:
    """(ICONS, CLASSES): 1 where the class is the icon, or one of its kinds. `none` is in no icon.

    So a superclass is the sum of its children, not Eq. 9's maximum: soft shares split between Sea and River,
    and either alone would let `not Water` through.
    """
    table = np.zeros((len(ICONS), len(CLASSES)), np.float32)
    for row, icon in enumerate(ICONS):
        for column, leaf in enumerate(LEAVES):
            table[row, column] = icon.name in (leaf.name, leaf.parent)
    return table


def _classes_of_bins() -> Array:
    """(ICONS and one more, CLASSES), for the histogram of a block of the photo. `none` has the last bin.

    A class gives half of its share to its own icon and half to the superclass, so that a river is somewhat
    like the sea.
    """
    only_none = np.zeros(len(CLASSES), np.float32)
    only_none[CLASSES.index("none")] = 1
    table = np.vstack([_classes_of_icons(), only_none])
    return table / table.sum(axis=0)


CLASSES_OF_ICONS = _classes_of_icons()
CLASSES_OF_BINS = _classes_of_bins()
