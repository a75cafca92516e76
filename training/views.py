"""What the head trains on: each photo whole, mirrored crops, and mosaics that make things small."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.format import open_memmap
from PIL import Image, ImageOps
from tqdm import tqdm

from ssrdesk.arrays import Array, overlaps
from ssrdesk.engines.dino.geometry import areas
from ssrdesk.models import dino, hub
from ssrdesk.query.model import WHOLE, Box
from training.boxes import Boxes
from training.photos import TrainingPhoto
from training.stuff import stuff_boxes

# Crops of each photo, by what it has to teach.
CROPS_WITH_MANY_THINGS, CROPS_WITH_LABELS, CROPS_OTHERWISE = 8, 3, 1
MANY_THINGS = 4
MOSAICS = 4000
LEAST_VISIBLE = 0.2  # of a box, for a crop to keep it


class Piece(NamedTuple):
    photo: int
    crop: Box
    mirrored: bool


View = tuple[Piece, ...]  # one piece, or four in a square


def plan_views(photos: list[TrainingPhoto], boxes: list[Boxes]) -> list[View]:
    """View i is photo i whole; the others follow."""
    random = np.random.default_rng(0)

    def crop(photo: int, smallest: float) -> Piece:
        width, height = random.uniform(smallest, 1, 2)
        x, y = random.uniform(0, 1 - width), random.uniform(0, 1 - height)
        return Piece(photo, Box(x, y, x + width, y + height), mirrored=random.random() < 0.7)

    def crops_of(photo: TrainingPhoto, things: Boxes) -> int:
        by_people, has_many = photo.mask or photo.boxes, things.weights.sum() >= MANY_THINGS
        if by_people and has_many:
            return CROPS_WITH_MANY_THINGS
        return CROPS_WITH_LABELS if by_people or has_many else CROPS_OTHERWISE

    cropped = np.repeat(np.arange(len(photos)), list(map(crops_of, photos, boxes))).tolist()
    views: list[View] = [(Piece(i, WHOLE, False),) for i in range(len(photos))]
    views += [(crop(i, 0.5),) for i in cropped]
    return views + [tuple(crop(int(i), 0.6) for i in random.choice(cropped, 4)) for _ in range(MOSAICS)]


def views_to_teach(photos: list[TrainingPhoto], views: list[View], boxes: list[Boxes]) -> Array:
    """Those with no held-out photo. A landscape has few things and so few crops; they are taught twice."""
    is_landscape = [each.stuff is not None and each.weights.sum() < MANY_THINGS for each in boxes]
    taught = [i for i, view in enumerate(views) if not any(photos[piece.photo].held_out for piece in view)]
    return np.array(taught + [i for i in taught if all(is_landscape[piece.photo] for piece in views[i])])


def view_features(photos: list[TrainingPhoto], views: list[View], folder: Path) -> dino.Features:
    """DINOv2's features, each with a leading axis of views. They are kept in `folder`."""
    recipe = repr((hub.DINO.build, [photo.name for photo in photos], views))
    folder /= f"views-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}"
    paths = [folder / f"{name}.npy" for name in dino.Features._fields]
    if not (folder / "done").exists():
        folder.mkdir(parents=True, exist_ok=True)
        network = dino.Dino(hub.ensure_built(hub.DINO))
        shapes = [(len(views), *part.shape) for part in network.features(_picture(photos, views[0]))]
        files = [
            open_memmap(path, "w+", np.float16, shape) for path, shape in zip(paths, shapes, strict=True)
        ]

        def describe(view: int) -> None:
            for file, part in zip(files, network.features(_picture(photos, views[view])), strict=True):
                file[view] = part

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(tqdm(pool.map(describe, range(len(views))), "DINOv2", len(views)))
        (folder / "done").touch()
    return dino.Features(*(np.load(path, "r") for path in paths))


def view_boxes(boxes: list[Boxes], view: View) -> Boxes:
    """Its `complete` is (GRID², THING_KINDS), since a mosaic's pieces differ in that."""
    across = round(len(view) ** 0.5)
    pieces = []
    for position, (photo, crop, mirrored) in enumerate(view):
        edges, kinds, weights = _cropped(boxes[photo], crop)
        if mirrored:
            edges[:, [0, 2]] = 1 - edges[:, [2, 0]]
        edges = (edges + [position % across, position // across] * 2) / across
        pieces.append((edges.astype(np.float32), kinds, weights.astype(np.float32)))
    complete = np.reshape([boxes[piece.photo].complete for piece in view], (across, across, -1))
    complete = complete.repeat(dino.GRID // across, axis=0).repeat(dino.GRID // across, axis=1)
    edges, kinds, weights = map(np.concatenate, zip(*pieces, strict=True))
    return Boxes(edges, kinds, weights, complete.reshape(dino.GRID**2, -1))


def _cropped(whole: Boxes, crop: Box) -> tuple[Array, Array, Array]:
    edges = (whole.edges - [crop.x0, crop.y0] * 2) / ([crop.x1 - crop.x0, crop.y1 - crop.y0] * 2)
    visible = areas(edges.clip(0, 1)) > LEAST_VISIBLE * areas(edges)
    edges, kinds, weights = edges.clip(0, 1)[visible], whole.kinds[visible], whole.weights[visible]
    if whole.stuff is None:
        return edges, kinds, weights
    left, top, right, bottom = (round(edge * len(whole.stuff)) for edge in astuple(crop))
    around, which = stuff_boxes(whole.stuff[top:bottom, left:right])
    return np.vstack([around, edges]), np.vstack([which, kinds]), np.append(np.ones(len(around)), weights)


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
