"""The face detection enhancement of section 5.3, with the LBP cascade that scikit-image ships."""

from functools import cache
from typing import Any

import numpy as np
from PIL import Image

from ssrdesk.arrays import Array, overlaps
from ssrdesk.engines.ssr_svm.features import LONG_SIDE, SHORT_SIDE

SMALLEST_FACE = 50  # pixels; going down to 36 takes twice as long, and to the cascade's own 24 seven times
SCALE_STEP = 1.2


def face_map(photo: Image.Image, rows: int, columns: int) -> Array:
    """(rows, columns, 1): 1 for the RDM nodes that lie mostly on a face, and 0 for the others."""
    # As many pixels as the normalised photo, but not stretched: the cascade misses a stretched face.
    scale = (SHORT_SIDE * LONG_SIDE / (photo.width * photo.height)) ** 0.5
    width, height = (max(1, round(side * scale)) for side in photo.size)
    grey = np.asarray(photo.convert("L").resize((width, height), Image.Resampling.BICUBIC))
    found = np.zeros((rows, columns), np.float32)
    for face in _cascade().detect_multi_scale(
        grey, SCALE_STEP, 1, (SMALLEST_FACE,) * 2, (min(grey.shape),) * 2
    ):
        down = overlaps(face["r"] / height, (face["r"] + face["height"]) / height, rows)
        across = overlaps(face["c"] / width, (face["c"] + face["width"]) / width, columns)
        found[np.outer(down, across) > 0.5] = 1
    return found[..., None]


@cache
def _cascade() -> Any:
    from skimage.data import lbp_frontal_face_cascade_filename
    from skimage.feature import Cascade

    return Cascade(lbp_frontal_face_cascade_filename())
