"""People's masks, translated to icons.

A mask's class seldom names one icon: `sky` may be any of five. Each class maps to the icons that it allows,
and the teacher chooses among those. A class that is not listed allows only `none`.
"""

from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from ssrdesk.arrays import Array
from training.classes import CLASSES, members

ANY = "*"
PERSON = "People"
PLAIN = "Ground:Grass Ground:Sand Ground:Snow"
OUTDOORS_ONLY = "Building Mountain Sky Ground:Road Ground:Sand Ground:Snow Ground:Grass"
HEAD = 0.15  # of a standing figure's height

_COMMON = {
    "unlabelled void": ANY,
    "sky": "Sky",
    "sun": "Sky:Sunset Sky:Clear",
    "moon": "Sky:Night",
    "building house skyscraper tower hovel awning balcony": "Building",
    "grass": "Ground:Grass",
    "field": "Ground:Grass Foliage:Floral",
    "earth land": f"{PLAIN} Ground:Road",
    "sand desert": "Ground:Sand",
    "road sidewalk crosswalk path runway": "Ground:Road",
    "floor rug": "Ground:Floor",
    "tree palm": "Foliage:Green Foliage:Branch",
    "plant": "Foliage",
    "flower": "Foliage:Floral",
    "mountain hill": "Mountain",
    "rock": "Mountain:Rocky",
    "water": "Water",
    "sea": "Water:Sea",
    "river": "Water:River Water:Pond Water:Falls",
    "lake": "Water:Pond",
    "waterfall": "Water:Falls",
    "swimming_pool": "Water:Pool",
    "person": PERSON,
    "face": "People:Face",
    "body": "People:Figure People:Skin People:Crowd",
    "dog": "Animal:Dog",
    "cat": "Animal:Cat",
    "bird": "Animal:Bird",
    "cow horse sheep": "Animal:Other",
    "animal": "Animal",
    "car van": "Vehicle:Car Vehicle:Other",
    "boat ship": "Vehicle:Boat",
    "bicycle": "Vehicle:Bicycle",
    "bus truck aeroplane airplane minibike": "Vehicle:Other",
    "food": "Food",
    "wall": "Interior:Wall Building",
    "ceiling": "Interior:Wall",
    "door": "Building Interior:Wooden Interior:Wall",
    "window windowpane": "Building none",
    "staircase stairs stairway column": "Building Interior:Wall none",
    "bed curtain sofa cushion pillow blanket towel": "Interior:Fabric",
    "armchair chair seat ottoman": "Interior:Fabric Interior:Wooden none",
    "cabinet table shelf desk wardrobe chest_of_drawers bookcase coffee_table bench": "Interior:Wooden none",
    "lamp light chandelier sconce": "Interior:Light",
    "plate vase": "Interior:China",
}
_ALLOWED = {name.replace("_", " "): icons for names, icons in _COMMON.items() for name in names.split()}
_ALLOWED["other"] = "* -Interior:Wall -Ground:Floor"
_PEOPLE = {"null": ANY, "skin": "People:Skin", "bag": "People:Figure none"}
_PEOPLE |= dict.fromkeys(["hair", "glasses", "sunglasses"], "People:Face")


def read_mask(path: Path, side: int, indoors: bool | None) -> tuple[Array, Array]:
    """A mask as (kinds, CLASSES) booleans, the icons that each of its classes allows, and
    (side², kinds) shares, the part of each cell that each class covers."""
    ids, names = np.array(Image.open(path)), class_names(path)
    if "blouse" in names:  # these masks count the face as skin
        rows = np.flatnonzero(ids.any(axis=1))
        head = ids[: round(rows[0] + HEAD * (rows[-1] - rows[0]))]
        head[head == names.index("skin")] = names.index("hair")
    kinds = np.unique(ids)
    planes = (Image.fromarray((ids == kind).astype(np.float32)) for kind in kinds)
    shares = [np.asarray(plane.resize((side, side), Image.Resampling.BOX)).ravel() for plane in planes]
    return np.stack([_allowed(names, kind, indoors) for kind in kinds]), np.stack(shares, axis=1)


def possible(indoors: bool) -> Array:
    """(CLASSES,) booleans: what a photo taken indoors, or outdoors, can plausibly show."""
    return ~_select(OUTDOORS_ONLY if indoors else "Interior:Wall")


def class_names(mask: Path) -> tuple[str, ...]:
    return _class_names(mask.parents[1])


@cache
def _class_names(collection: Path) -> tuple[str, ...]:
    lines = (collection / "classes.txt").read_text().splitlines()
    return tuple(line.split(maxsplit=1)[1].split(",")[0] for line in lines)


@cache
def _allowed(names: tuple[str, ...], kind: int, indoors: bool | None) -> Array:
    name = names[kind]
    allowed = _select(_PEOPLE.get(name, "People:Figure") if "blouse" in names else _ALLOWED.get(name, "none"))
    if indoors is None:
        return allowed
    # A wall is Interior:Wall or part of a Building, by where the photo was taken.
    return narrowed if (narrowed := allowed & possible(indoors)).any() else allowed


def _select(icons: str) -> Array:
    selected = np.zeros(len(CLASSES), bool)
    for icon in icons.split():
        selected[slice(None) if icon == ANY else members(icon.lstrip("-"))] = icon[0] != "-"
    return selected
