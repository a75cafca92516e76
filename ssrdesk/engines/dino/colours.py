"""Names the colours of a photo's pixels, as a person would."""

from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.query.definitions import COLOURS

if TYPE_CHECKING:
    from PIL import Image

SIDE = 48  # of the picture whose pixels are named
LEVELS = 32  # of red, green and blue in the table of names
STEPS = 15  # a stored share is half a byte
PACKED = -(-len(COLOURS) // 2)
STAMP = "1"
# A stored share is the root of the true one, so that a small patch of colour is not rounded away.
SHARE_OF_STEP = (np.arange(STEPS + 1, dtype=np.float32) / STEPS) ** 2


def pixel_colours(picture: "Image.Image") -> Array:
    """(SIDE, SIDE, COLOURS): how much each pixel is of each."""
    from PIL import Image

    # Averaging would make purple of a red and blue shirt.
    pixels = np.asarray(picture.resize((SIDE, SIDE), Image.Resampling.NEAREST)) // (256 // LEVELS)
    red, green, blue = pixels.transpose(2, 0, 1).astype(np.intp)
    return _names().take((red * LEVELS + green) * LEVELS + blue, axis=0)


def pack(shares: Array) -> Array:
    """(PACKED, ...) bytes from (COLOURS, ...) shares."""
    steps = np.zeros((2 * PACKED, *shares.shape[1:]), np.uint8)
    steps[: len(shares)] = np.sqrt(shares) * STEPS + 0.5
    return steps[0::2] | steps[1::2] << 4


def place_of(colour: str) -> tuple[int, int]:
    """Which of the packed bytes holds it, and how many bits up."""
    byte, half = divmod(list(COLOURS).index(colour), 2)
    return byte, 4 * half


def unpack(packed: Array, colour: str) -> Array:
    """One colour's shares, from (PACKED, ...) bytes."""
    byte, shift = place_of(colour)
    return SHARE_OF_STEP.take(packed[byte] >> shift & STEPS)


@cache
def _names() -> Array:
    """(LEVELS³, COLOURS). It is blurred, so that a colour on a border has both names."""
    from PIL import Image

    cube = (np.indices((LEVELS,) * 3).reshape(3, 1, -1).T + 0.5) * 256 / LEVELS
    hue, saturation, value = np.asarray(Image.fromarray(cube.astype(np.uint8)).convert("HSV"))[:, 0].T / 255
    names = _name(360 * hue, saturation, value)
    shares = (names[:, None] == list(COLOURS)).reshape(LEVELS, LEVELS, LEVELS, -1).astype(np.float32)
    for axis in range(3):
        before, after = (shares.take(np.arange(LEVELS) + step, axis, mode="clip") for step in (-1, 1))
        shares = 0.7 * shares + 0.15 * (before + after)
    return shares.reshape(LEVELS**3, -1)


def _name(hue: Array, saturation: Array, value: Array) -> Array:
    """The first rule that holds gives the name. `hue` is in degrees."""
    is_reddish, is_warm, is_yellowish = (hue < 14) | (hue >= 340), hue < 40, hue < 68
    # Indoor light tints white things yellow, so a warm hue must be stronger to count.
    is_plain = (saturation < np.where(is_yellowish & ~is_reddish, 0.22, 0.15)) | (saturation * value < 0.075)
    rules = [
        ((value < 0.17) | ((value < 0.28) & (saturation * value < 0.12)), "black"),
        (is_plain & (value > 0.7), "white"),
        (is_plain, "grey"),
        (is_reddish & (saturation > 0.52), "red"),
        (is_reddish & (value > 0.68), "pink"),
        (is_reddish & (hue > 180), "red"),
        (is_warm & (saturation > 0.62) & (value > 0.68), "orange"),
        (is_warm & (saturation > 0.5) & (value > 0.82), "orange"),
        (is_warm, "brown"),
        (is_yellowish & (saturation > 0.38) & (value > 0.6), "yellow"),
        (hue < 54, "brown"),
        (hue < 182, "green"),
        (hue < 255, "blue"),
        ((hue < 300) | (value < 0.5), "purple"),
    ]
    return np.select([holds for holds, _ in rules], [name for _, name in rules], "pink")
