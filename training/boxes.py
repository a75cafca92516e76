"""The things in every training photo: people's boxes and masks where there are any, and DETR's elsewhere."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image
from skimage.measure import label, regionprops

from ssrdesk.arrays import Array
from ssrdesk.engines.dino.geometry import areas, overlap_ratios
from ssrdesk.query.things import THING_KINDS
from training.detr import Found, detr_boxes
from training.masks import class_names
from training.photos import TrainingPhoto
from training.stuff import IS_STUFF, stuff_map

DOUBTFUL, SURE = 0.6, 0.95  # DETR's confidences that count for nothing, and in full
SAME_BOX = 0.75  # the overlap from which DETR has found one thing twice
SMALLEST_REGION, SMALLEST_PERSON = 0.0008, 0.0001  # of a mask
SURELY_OUTDOORS = 0.1  # the chance of being indoors
# Those of ADE20K's names that things.toml does not list as words.
_MASK_NAMES = {"windowpane": "window", "swivel chair": "chair", "seat": "chair", "stool": "chair"}
_MASK_NAMES |= {"stairway": "stairs", "signboard": "sign", "screen door": "door", "blind": "curtain"}
_MASK_NAMES |= {"crt screen": "television", "sconce": "lamp", "buffet": "cabinet"}
# Masks run neighbours together, and these often come in groups.
_BETTER_FROM_DETR = np.array(
    [
        kind.family in ("People", "Animal", "Vehicle") or kind.name in ("bottle", "book")
        for kind in THING_KINDS
    ]
)
_INDOOR_KINDS = ["cabinet", "shelf", "counter", "pool table", "curtain", "painting", "mirror", "rug", "lamp"]
_INDOOR_KINDS += ["cushion", "fireplace", "towel", "bathtub"]
# Of tables and signs, COCO has only dining tables and stop signs.
_NOT_IN_COCO = [*_INDOOR_KINDS, "window", "door", "stairs", "fence", "bridge", "table", "sign"]


class Boxes(NamedTuple):
    edges: Array  # (boxes, 4): x0, y0, x1, y1
    kinds: Array  # (boxes, THING_KINDS) booleans: what each may be
    weights: Array  # (boxes,): how sure it is that each is there
    complete: Array  # (THING_KINDS,) booleans: the kinds of which the photo has no others
    stuff: Array | None = None  # see `stuff_map`. A crop changes its boxes, so they are made for each view

    def of_family(self, family: str) -> Array:
        return self.kinds[:, [kind.family == family for kind in THING_KINDS]].any(axis=1)


@cache
def kinds_named(name: str) -> Array:
    """(THING_KINDS,) booleans, all false for a name that stands for no kind."""
    if name == "person":
        return np.array([kind.family == "People" for kind in THING_KINDS])
    return np.array([_MASK_NAMES.get(name, name) in kind.words for kind in THING_KINDS])


def box_photos(photos: list[TrainingPhoto], work: Path) -> list[Boxes]:
    boxed_kinds = {
        collection: _any_of({name for p in photos if p.collection == collection for name, _ in p.boxes})
        for collection in {photo.collection for photo in photos}
    }
    in_coco = ~_any_of(_NOT_IN_COCO) & ~IS_STUFF
    # A set in which people boxed most of COCO's kinds needs no model's help.
    partly_boxed = [photo for photo in photos if boxed_kinds[photo.collection].sum() < in_coco.sum() / 2]
    by_detr = dict(zip(partly_boxed, detr_boxes(partly_boxed, work), strict=True))

    def boxes_of(photo: TrainingPhoto) -> Boxes:
        found: list[Found] = [(name, 1.0, list(edges)) for name, edges in photo.boxes]
        by_people, complete = boxed_kinds[photo.collection], in_coco
        stuff = stuff_map(photo)
        if photo.mask and stuff is not None:
            by_people = _any_of(class_names(photo.mask)) & ~_BETTER_FROM_DETR & ~IS_STUFF
            found, complete = _regions(photo.mask, by_people, SMALLEST_REGION), in_coco | by_people | IS_STUFF
        guessed = _without_repeats(by_detr.get(photo, []))
        found += [each for each in guessed if not (kinds_named(each[0]) & by_people).any()]
        if photo.mask and stuff is not None:
            found += _overlooked_people(photo.mask, guessed)
        return _as_boxes([each for each in found if kinds_named(each[0]).any()], complete)._replace(
            stuff=stuff
        )

    return [boxes_of(photo) for photo in photos]


def rule_out_indoor_kinds(boxes: Boxes, indoors: float) -> Boxes:
    """Only ADE20K has these kinds, and it has few close-ups. Without this a dog's flank could be a rug."""
    return boxes._replace(complete=boxes.complete | (_any_of(_INDOOR_KINDS) & (indoors < SURELY_OUTDOORS)))


def _any_of(names: Iterable[str]) -> Array:
    return np.any([kinds_named(name) for name in ("", *names)], axis=0)


def _overlooked_people(mask: Path, guessed: list[Found]) -> list[Found]:
    """Mostly distant ones, which matter to `not People`."""
    known = np.reshape([edges for name, _, edges in guessed if name == "person"], (-1, 4))
    regions = _regions(mask, kinds_named("person"), SMALLEST_PERSON)
    return [each for each in regions if not overlap_ratios(np.array([each[2]]), known).any()]


def _regions(mask: Path, wanted: Array, smallest: float) -> list[Found]:
    ids, names = np.array(Image.open(mask)), class_names(mask)
    height, width = ids.shape
    found = []
    for region in regionprops(label(ids)):
        name = names[ids[tuple(region.coords[0])]]
        if (kinds_named(name) & wanted).any() and region.area >= smallest * ids.size:
            top, left, bottom, right = region.bbox
            found.append((name, 1.0, [left / width, top / height, right / width, bottom / height]))
    return found


def _without_repeats(found: list[Found]) -> list[Found]:
    found = sorted(found, key=lambda each: -each[1])
    edges = np.array([each[2] for each in found]).reshape(-1, 4)
    names = np.array([each[0] for each in found])
    repeats = np.tril((overlap_ratios(edges, edges) > SAME_BOX) & (names[:, None] == names), -1).any(axis=1)
    return [each for each, repeat in zip(found, repeats, strict=True) if not repeat and each[1] > DOUBTFUL]


def _as_boxes(found: list[Found], complete: Array) -> Boxes:
    edges = np.array([each[2] for each in found], np.float32).reshape(-1, 4)
    kinds = np.array([kinds_named(each[0]) for each in found], bool).reshape(-1, len(THING_KINDS))
    weights = np.interp([each[1] for each in found], [DOUBTFUL, SURE], [0, 1]).astype(np.float32)
    order = np.argsort(-areas(edges))
    return Boxes(edges[order], kinds[order], weights[order], complete | kinds.any(axis=0))
