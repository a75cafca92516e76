"""What the head trains on: each photo whole, mirrored crops, and mosaics that make things small."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps
from tqdm import tqdm

from ssrdesk.arrays import Array, overlaps
from ssrdesk.models import dino, hub
from ssrdesk.query.model import WHOLE, Box
from training.photos import TrainingPhoto

CROPS_WITH_A_MASK, CROPS_WITHOUT = 3, 1
MOSAICS = 1500


class Piece(NamedTuple):
    photo: int
    crop: Box
    mirrored: bool


View = tuple[Piece, ...]  # one piece, or four in a square


def plan_views(photos: list[TrainingPhoto]) -> list[View]:
    """View i is photo i whole; the others follow."""
    random = np.random.default_rng(0)

    def crop(photo: int, smallest: float) -> Piece:
        width, height = random.uniform(smallest, 1, 2)
        x, y = random.uniform(0, 1 - width), random.uniform(0, 1 - height)
        return Piece(photo, Box(x, y, x + width, y + height), mirrored=random.random() < 0.7)

    views: list[View] = [(Piece(i, WHOLE, False),) for i in range(len(photos))]
    for i, photo in enumerate(photos):
        views += [(crop(i, 0.55),) for _ in range(CROPS_WITH_A_MASK if photo.mask else CROPS_WITHOUT)]
    return views + [tuple(crop(i, 0.85) for i in random.choice(len(photos), 4)) for _ in range(MOSAICS)]


def view_features(photos: list[TrainingPhoto], views: list[View], folder: Path) -> dino.Features:
    """DINOv2's features, each with a leading axis of views. They are kept in `folder`."""
    recipe = repr((hub.DINO.build, [photo.name for photo in photos], views))
    folder /= f"views-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}"
    if not folder.exists():
        network = dino.Dino(hub.ensure_built(hub.DINO))

        def features(view: View) -> list[Array]:
            return [part.astype(np.float16) for part in network.features(_picture(photos, view))]

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            made = list(tqdm(pool.map(features, views), "DINOv2", len(views)))
        folder.mkdir(parents=True)
        for name, parts in zip(dino.Features._fields, zip(*made, strict=True), strict=True):
            np.save(folder / name, np.stack(parts))
    return dino.Features(*(np.load(folder / f"{name}.npy", "c") for name in dino.Features._fields))


def view_labels(labels: Array, view: View) -> Array:
    """(GRID², channels) from every photo's (photos, side, side, channels)."""
    across = round(len(view) ** 0.5)
    cells = dino.GRID // across

    def piece_labels(piece: Piece) -> Array:
        rows = _resampler(piece.crop.y0, piece.crop.y1, labels.shape[1], cells)
        columns = _resampler(piece.crop.x0, piece.crop.x1, labels.shape[2], cells)
        return (columns[::-1] if piece.mirrored else columns) @ np.tensordot(rows, labels[piece.photo], 1)

    pieces = np.reshape([piece_labels(piece) for piece in view], (across, across, cells, cells, -1))
    return pieces.transpose(0, 2, 1, 3, 4).reshape(dino.GRID**2, -1)


def _resampler(start: float, end: float, source: int, target: int) -> Array:
    edges = np.linspace(start, end, target + 1).tolist()
    weights = np.stack([overlaps(edges[i], edges[i + 1], source) for i in range(target)])
    return weights / weights.sum(axis=1, keepdims=True)


def _picture(photos: list[TrainingPhoto], view: View) -> Image.Image:
    across = round(len(view) ** 0.5)
    side = dino.GRID * dino.PATCH // across
    picture = Image.new("RGB", (side * across, side * across))
    for position, (index, crop, mirrored) in enumerate(view):
        photo = photos[index].open()
        box = (crop.x0 * photo.width, crop.y0 * photo.height, crop.x1 * photo.width, crop.y1 * photo.height)
        piece = photo.resize((side, side), Image.Resampling.BICUBIC, box)
        picture.paste(
            ImageOps.mirror(piece) if mirrored else piece,
            (position % across * side, position // across * side),
        )
    return picture
