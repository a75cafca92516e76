"""Section 3.1 and the pixel-feature layer of Fig. 3: the colour and texture of square windows."""

from functools import cache

import numpy as np
from PIL import Image

from ssrdesk.arrays import Array

SHORT_SIDE, LONG_SIDE = 240, 360
STEP = 10  # pixels from one window to the next, and so the side of a cell
WINDOWS = (20, 30, 40, 50, 60)
SCALES, ORIENTATIONS = 5, 6
LOWEST_FREQUENCY, HIGHEST_FREQUENCY = 0.05, 0.4  # cycles a pixel, as in Manjunath and Ma
MARGIN = 40  # mirrored pixels, which keep the FFT from wrapping the sky round to the ground
COLOUR, TEXTURE = slice(0, 6), slice(6, 66)  # the two parts of a feature vector z
_TO_YIQ = np.array([[0.299, 0.587, 0.114], [0.596, -0.274, -0.322], [0.211, -0.523, 0.312]], np.float32)


def normalise_size(photo: Image.Image) -> Image.Image:
    """The whole photo in RGB, 360 wide and 240 high, or the other way round if it is a portrait."""
    size = (SHORT_SIDE, LONG_SIDE) if photo.height > photo.width else (LONG_SIDE, SHORT_SIDE)
    return photo.convert("RGB").resize(size, Image.Resampling.BICUBIC)


def yiq(photo: Image.Image) -> Array:
    """(3, height, width) colour maps, with Y in 0..1."""
    return np.tensordot(_TO_YIQ / 255, np.asarray(photo, np.float32), (1, 2))


def gabor_gain(scale: int, orientation: int, u: Array, v: Array) -> Array:
    """One filter's gain at `u` cycles a pixel across and `v` down. As in Manjunath and Ma's bank,
    neighbouring filters touch at half their peaks."""
    frequency, angle = _centre(scale, orientation)
    ratio, half_peak = _centre(1, 0)[0] / LOWEST_FREQUENCY, np.sqrt(2 * np.log(2))
    radial = frequency * (ratio - 1) / (ratio + 1) / half_peak
    angular = np.tan(np.pi / (2 * ORIENTATIONS)) * np.sqrt((frequency / half_peak) ** 2 - radial**2)
    along, across = u * np.cos(angle) + v * np.sin(angle), v * np.cos(angle) - u * np.sin(angle)
    return np.exp(-(((along - frequency) / radial) ** 2 + (across / angular) ** 2) / 2)


def gabor_magnitudes(luminance: Array) -> Array:
    """(30, height / 2, width / 2) texture maps, coarsest scale first: the magnitude at every second pixel.

    A filter passes a narrow band, and moving that band to the origin changes no magnitude, so each inverse
    transform need only be a quarter of the size."""
    from scipy import fft

    padded = np.pad(luminance - luminance.mean(), MARGIN, "symmetric")
    spectrum = fft.fft2(padded).ravel()
    inside = slice(MARGIN // 2, -MARGIN // 2)
    bands = (spectrum.take(frequencies) * gains for frequencies, gains in _gabor_bank(*padded.shape))
    return np.stack([np.abs(fft.ifft2(band, overwrite_x=True)[inside, inside]) for band in bands])


def cell_moments(maps: Array, cell: int) -> Array:
    """(rows, columns, 2, maps): the mean and mean square of each map, in cells of `cell` values a side."""
    count, height, width = maps.shape
    across = np.repeat(np.eye(width // cell) / cell**2, cell, axis=0)
    strips = maps.reshape(count, height // cell, cell, width).astype(np.float64)
    sums = np.stack([strips.sum(axis=2), np.einsum("mrcw,mrcw->mrw", strips, strips)])
    return np.ascontiguousarray((sums @ across).transpose(2, 3, 0, 1))


def summed_area_table(cells: Array) -> Array:
    """(rows + 1, columns + 1, ...) sums of all the cells above and to the left."""
    table = np.zeros((cells.shape[0] + 1, cells.shape[1] + 1, *cells.shape[2:]))
    table[1:, 1:] = cells.cumsum(axis=0).cumsum(axis=1)
    return table


def window_means(table: Array, side: int) -> Array:
    """The mean over every window of `side` cells a side: (rows - side + 1, columns - side + 1, ...)."""
    return (
        table[side:, side:] - table[:-side, side:] - table[side:, :-side] + table[:-side, :-side]
    ) / side**2


def window_statistics(table: Array, side: int) -> Array:
    """(rows, columns, maps, 2) means and standard deviations, from the table of `cell_moments`."""
    mean, mean_square = np.moveaxis(window_means(table, side), 2, 0)
    return np.stack([mean, np.sqrt(np.maximum(mean_square - mean**2, 0))], axis=-1, dtype=np.float32)


def window_features(photo: Image.Image) -> list[Array]:
    """For each of WINDOWS, the (rows, columns, 66) feature vectors z of a photo of normalised size."""
    colours = yiq(photo)
    moments = [cell_moments(colours, STEP), cell_moments(gabor_magnitudes(colours[0]), STEP // 2)]
    table = summed_area_table(np.concatenate(moments, axis=-1))
    statistics = (window_statistics(table, window // STEP) for window in WINDOWS)
    return [each.reshape(*each.shape[:2], -1) for each in statistics]


def _centre(scale: int, orientation: int) -> tuple[float, float]:
    """A filter's frequency and angle."""
    frequency = LOWEST_FREQUENCY * (HIGHEST_FREQUENCY / LOWEST_FREQUENCY) ** (scale / (SCALES - 1))
    return frequency, np.pi * orientation / ORIENTATIONS


@cache
def _gabor_bank(height: int, width: int) -> list[tuple[Array, Array]]:
    """For each filter, the quarter of the flattened spectrum around its centre, and its gains there."""
    bank = []
    for scale, orientation in np.ndindex(SCALES, ORIENTATIONS):
        frequency, angle = _centre(scale, orientation)
        rows = round(height * frequency * np.sin(angle)) + np.arange(height // 2)[:, None] - height // 4
        columns = round(width * frequency * np.cos(angle)) + np.arange(width // 2) - width // 4
        gains = gabor_gain(scale, orientation, columns / width, rows / height) / 4
        bank.append((rows % height * width + columns % width, gains.astype(np.float32)))
    return bank
