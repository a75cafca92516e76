"""The head's outputs: the icons without children, then `none`."""

import numpy as np

from ssrdesk.engines.dino.classes import CLASSES

GROUPS = list(dict.fromkeys(name.partition(":")[0] for name in CLASSES))
# (CLASSES, GROUPS): multiplying shares by this sums them by superclass.
IN_GROUP = np.array([[name.partition(":")[0] == group for group in GROUPS] for name in CLASSES], np.float32)


def members(name: str) -> list[int]:
    found = [i for i, member in enumerate(CLASSES) if name in (member, member.partition(":")[0])]
    if not found:
        raise KeyError(name)
    return found
