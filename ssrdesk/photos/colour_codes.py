"""Colour spaces that a file names by code (ITU-T H.273) instead of carrying a profile."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from PIL import Image, ImageFilter

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Floats = NDArray[np.float64]

_SRGB, _BT2020, _DISPLAY_P3 = 1, 9, 12
_GAMMA_22, _PQ, _HLG = 4, 16, 18
_ADOBE_PRIMARIES = -1  # H.273 has no code for these.

# Chromaticities of red, green and blue. All have the D65 white.
_PRIMARIES = {
    _SRGB: ((0.64, 0.33), (0.30, 0.60), (0.15, 0.06)),
    _BT2020: ((0.708, 0.292), (0.170, 0.797), (0.131, 0.046)),
    _DISPLAY_P3: ((0.68, 0.32), (0.265, 0.69), (0.15, 0.06)),
    _ADOBE_PRIMARIES: ((0.64, 0.33), (0.21, 0.71), (0.15, 0.06)),
}
_D65 = (0.3127, 0.3290)
_HDR_WHITE_NITS = 203
_HIGHLIGHT_KNEE = 0.75
_TABLE_SIDE = 52  # A node on every fifth 8-bit level.


class ColourCodes(NamedTuple):
    primaries: int
    transfer: int


ADOBE_RGB = ColourCodes(_ADOBE_PRIMARIES, _GAMMA_22)


def coded_to_srgb(image: Image.Image, codes: ColourCodes) -> Image.Image:
    """Converts an RGB or RGBA image. Codes that are unspecified or unknown are taken for sRGB's."""
    primaries = codes.primaries if codes.primaries in _PRIMARIES else _SRGB
    if image.mode not in ("RGB", "RGBA") or (primaries == _SRGB and codes.transfer not in (_PQ, _HLG)):
        return image
    return image.filter(_lookup_table(primaries, codes.transfer))


@lru_cache(maxsize=8)
def _lookup_table(primaries: int, transfer: int) -> ImageFilter.Color3DLUT:
    import numpy as np

    signal = np.indices((_TABLE_SIDE,) * 3).reshape(3, -1)[::-1] / (_TABLE_SIDE - 1)  # Red changes fastest.
    light = np.linalg.solve(_rgb_to_xyz(_SRGB), _rgb_to_xyz(primaries)) @ _to_light(signal, transfer)
    if transfer in (_PQ, _HLG):
        light = _roll_off_highlights(light)
    light = light.clip(0, 1)
    srgb = np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
    return ImageFilter.Color3DLUT(_TABLE_SIDE, srgb.T.astype(np.float32).ravel())


def _rgb_to_xyz(primaries: int) -> Floats:
    import numpy as np

    xyz = np.array([(x / y, 1, (1 - x - y) / y) for x, y in (*_PRIMARIES[primaries], _D65)]).T
    matrix: Floats = xyz[:, :3] * np.linalg.solve(xyz[:, :3], xyz[:, 3])
    return matrix


def _to_light(signal: Floats, transfer: int) -> Floats:
    """Linear light, with white paper at 1. The HDR curves are those of ITU-R BT.2100."""
    import numpy as np

    if transfer == _PQ:
        root = signal ** (1 / 78.84375)
        share = (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578125)
        return 10_000 * share / _HDR_WHITE_NITS
    if transfer == _HLG:
        bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        return 1000 * np.where(signal <= 0.5, signal**2 / 3, bright) ** 1.2 / _HDR_WHITE_NITS
    if transfer == _GAMMA_22:
        return signal**2.2
    return np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)


def _roll_off_highlights(light: Floats) -> Floats:
    """Scales the three channels alike, which keeps the hue."""
    peak: Floats = light.max(axis=0).clip(min=_HIGHLIGHT_KNEE)
    excess, headroom = peak - _HIGHLIGHT_KNEE, 1 - _HIGHLIGHT_KNEE
    return light * (_HIGHLIGHT_KNEE + headroom * excess / (excess + headroom)) / peak
