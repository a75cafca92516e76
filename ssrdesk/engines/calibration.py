"""From a plane of shares to a truth value, on one scale for all icons: a half is where a match begins.

The paper's truth is the share of the box that an icon covers. Sky that fills a third of a photo is plainly
there, and so is a person who fills a hundredth of it, so neither share can meet the other in a `min`.
"""

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.boxes import coverage, peak
from ssrdesk.query.model import Box

_FLOOR = 0.002  # half a step of a stored share


def stuff_evidence(plane: Array, box: Box) -> Array:
    """Log odds from coverage. A small box says where the icon is; a large one says only that it is there."""
    enough = float(np.interp(box.area, [0.3, 1], [0.4, 0.08]))
    share = coverage(plane, box)
    return np.log((share + _FLOOR) / (1 + _FLOOR - share) * ((1 - enough) / enough))


def thing_evidence(plane: Array, box: Box, faintest: float) -> Array:
    """Log odds from presence, raised by fit. `faintest` is the least that counts anywhere in a photo;
    a smaller box asks for more, because a neighbour spills into its edge cells."""
    enough = float(np.interp(box.area, [0.3, 1], [0.5, faintest]))
    return 0.6 * np.log((peak(plane, box) + _FLOOR) / enough) + 3 * coverage(plane, box)
