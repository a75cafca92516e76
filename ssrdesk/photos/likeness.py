"""Whether two previews show one photograph: as an edit of it, or as a mere copy."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageOps
from scipy import ndimage

from ssrdesk.arrays import Array
from ssrdesk.photos.alignment import Placement, edges, likely_crops, overlay, pixels

CERTAIN, COPY = 0.8, 0.6  # scores
ROUGH_SIDE, FINE_SIDE = 48, 112  # pixels of the long side while crops are looked for
CROPS_TRIED = 4
BORDER_TOLERANCE = 12  # grey levels
CLIPPED = 3  # grey levels from black or white
CHANCE = 8.5  # unrelated pictures correlate by up to this over the root of the number of their details
FAINTEST_DETAIL = 6  # grey levels from its surroundings
COMPARING_SIZE, BLOCK = (96, 96), 8


class Resemblance(NamedTuple):
    score: float  # near 1 for an edit, and near or below 0 for another photo
    turn: int  # degrees clockwise from the old picture to the new
    rewritten: float = 0  # the share of the detailed blocks where the two show different details


class _Trial(NamedTuple):
    promise: float
    turn: int
    part: Image.Image
    whole: Image.Image
    placement: Placement


def resemblance(old: Image.Image, new: Image.Image) -> Resemblance:
    """Looks through changes of tone and size, turns, mirroring, crops, straightening and borders."""
    old, new = old.convert("L"), new.convert("L")
    best = Resemblance(0, 0)
    for trial in _trials(old, new):
        pair = overlay(trial.part, trial.whole, trial.placement)
        if (score := _score(*pair)) > best.score:
            best = Resemblance(score, trial.turn, _share_rewritten(*pair))
        if best.score >= CERTAIN:
            break
    return best


def is_copy(first: Image.Image, second: Image.Image) -> bool:
    """The whole of one picture, perhaps resized, compressed or brightened. Plain ones give no evidence."""
    first, second = first.convert("L"), second.convert("L")
    pair = pixels(first, COMPARING_SIZE), pixels(second, COMPARING_SIZE)
    if any(map(_has_no_detail, pair)):
        return False
    if (score := _score(*pair)) < CERTAIN:
        pair = overlay(first, second, Placement())
        score = _score(*pair)
    return score >= COPY and not (_is_document(pair[0]) and _differ_somewhere(*pair))


def is_plain(picture: Image.Image) -> bool:
    """Such as a clear sky, a blank page or the inside of a pocket."""
    return _has_no_detail(pixels(picture.convert("L"), COMPARING_SIZE))


def is_page(picture: Image.Image) -> bool:
    """Such as a scanned letter, a screenshot or a drawing."""
    return _is_document(pixels(picture.convert("L"), COMPARING_SIZE))


def turn_between_equals(old: Image.Image, new: Image.Image) -> int | None:
    """The degrees clockwise that make one indistinguishable from the other, if any do."""
    turns = (turn for turn in (90, 180, 270) if is_indistinguishable(old.rotate(-turn, expand=True), new))
    return next(turns, None)


def is_mostly_blank(picture: Image.Image) -> bool:
    """As when only the first part of its file is there."""
    return is_plain(picture.crop((0, picture.height // 3, picture.width, picture.height)))


def is_indistinguishable(first: Image.Image, second: Image.Image) -> bool:
    """No more apart than saving a picture again makes it. Grey miniatures show too little to tell."""
    if first.size != second.size or first.mode != second.mode:
        return False
    size = max(1, first.width // 4), max(1, first.height // 4)
    shades = np.abs(pixels(first.convert("L"), size) - pixels(second.convert("L"), size))
    colours = np.abs(pixels(first, (4, 4)) - pixels(second, (4, 4)))
    return bool(max(shades.max(), colours.max()) <= FAINTEST_DETAIL and shades.mean() <= 1)


def _trials(old: Image.Image, new: Image.Image) -> Iterator[_Trial]:
    """The likeliest first. Either picture may be the cropped one, since an edit can be taken back."""

    def likeliest(views: list[tuple[int, Image.Image]], side: int) -> list[_Trial]:
        trials = [
            _Trial(promise, turn, part, whole, placement)
            for turn, view in views
            for part, whole in ((new, view), (view, new))
            for promise, placement in likely_crops(part, whole, side)
        ]
        return sorted(trials, key=lambda trial: -trial.promise)[:CROPS_TRIED]

    yield _Trial(0, 0, new, old, Placement())
    old, new = _without_border(old), _without_border(new)
    yield _Trial(0, 0, new, old, Placement())
    turned = [(turn, old.rotate(-turn, expand=True)) for turn in (0, 90, 180, 270)]
    yield from likeliest(turned + [(turn, ImageOps.mirror(view)) for turn, view in turned], ROUGH_SIDE)
    yield from likeliest([(0, old)], FINE_SIDE)  # roughly seen, all lines of text look alike


def _score(first: Array, second: Array) -> float:
    """How far beyond chance the edges of two grey arrays correlate, in the direction that agrees less: any
    two horizons, or any two pages of text, agree from top to bottom."""
    one, other = edges(first), edges(second)
    lost = _is_clipped(first) ^ _is_clipped(second)  # a change of exposure wipes these edges out
    if lost.mean() < 0.5 and not _is_document(first) and not _is_document(second):
        one, other = one * ~lost, other * ~lost
    products = (one * other).sum(axis=(1, 2))
    energies = np.sqrt((one**2).sum(axis=(1, 2)) * (other**2).sum(axis=(1, 2)))
    has_edges = energies > max(0.02 * energies.max(), 1e-6)
    if not has_edges.any():
        return 0
    correlation = (products[has_edges] / energies[has_edges]).min()
    chance = min(CHANCE / np.sqrt(min(_details(one), _details(other)) + 1), 0.9)
    return float((correlation - chance) / (1 - chance))


def _details(slopes: Array) -> float:
    """About how many times the edges change direction."""
    return float((np.diff(slopes, axis=1) ** 2).sum() + (np.diff(slopes, axis=2) ** 2).sum())


def _has_no_detail(grey: Array) -> bool:
    detail = np.abs(grey - ndimage.uniform_filter(grey, 9))[4:-4, 4:-4]
    return bool(detail.max() < FAINTEST_DETAIL)


def _is_clipped(grey: Array) -> Array:
    return (grey <= CLIPPED) | (grey >= 255 - CLIPPED)


def _is_document(grey: Array) -> bool:
    """Paper, or a screen's background, fills much of it."""
    counts = np.bincount(grey.astype(np.uint8).ravel() // 4, minlength=64)
    return bool(np.convolve(counts, np.ones(3), "same").max() > 0.4 * grey.size)


def _differ_somewhere(first: Array, second: Array) -> bool:
    """As two filled-in forms do, or two screenshots of one program."""
    one, other = np.diff(first), np.diff(second)  # letters differ from side to side
    energy = _by_block(one**2 + other**2) / 2
    return bool(((energy > 16) & (_by_block(one * other) < 0.6 * energy)).any())


def _share_rewritten(first: Array, second: Array) -> float:
    """Where one has much more detail, something was only added or removed, as an edit may."""
    one, other = np.diff(first), np.diff(second)
    energies = _by_block(one**2), _by_block(other**2)
    is_detailed = np.minimum(*energies) > 8
    differs = _by_block(one * other) < 0.5 * np.sqrt(energies[0] * energies[1])
    differs &= np.maximum(*energies) < 2.5 * np.minimum(*energies)
    return float(differs[is_detailed].mean()) if is_detailed.any() else 0


def _by_block(values: Array) -> Array:
    down, across = (side // BLOCK for side in values.shape)
    return values[: down * BLOCK, : across * BLOCK].reshape(down, BLOCK, across, BLOCK).mean(axis=(1, 3))


def _without_border(grey: Image.Image) -> Image.Image:
    """The lowest row gives the border's shade, since that is also where a cut-short file is blank."""
    border = Image.new("L", grey.size, int(np.median(np.asarray(grey)[-1])))
    inside = ImageChops.difference(grey, border).point(lambda level: level > BORDER_TOLERANCE).getbbox()
    return grey.crop(inside) if inside else grey
