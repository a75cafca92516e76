"""DINOv2-small: a feature vector for each patch of a photo, and one for all of it."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.models.runtime import Network, cut_patches

if TYPE_CHECKING:
    from PIL import Image

GRID, PATCH, WIDTH = 12, 14, 384
MIDDLE_BLOCK = 9
GRAPH = "dino.onnx"

MEAN = np.array([[0.485], [0.456], [0.406]], np.float32)
DEVIATION = np.array([[0.229], [0.224], [0.225]], np.float32)


class Features(NamedTuple):
    whole: Array  # (WIDTH,), the class token
    patches: Array  # (GRID², WIDTH), row by row
    middle: Array  # the same, three blocks earlier: more about texture, less about meaning
    colours: Array  # (GRID², 3), each patch's normalised mean colour


class Dino:
    def __init__(self, folder: Path) -> None:
        self._network = Network(folder / GRAPH)

    def features(self, photo: "Image.Image") -> Features:
        patches = (cut_patches(photo, GRID, PATCH, "BICUBIC") - MEAN) / DEVIATION
        middle, last = self._network(patches.reshape(GRID**2, -1))
        return Features(last[0], last[1:], middle[1:], patches.mean(axis=2))
