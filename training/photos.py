"""The training photos, and what people have said about each."""

import csv
import zlib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

MOST_FROM_A_FOLDER = 1200
HELD_OUT = 8  # one labelled photo in so many
Edges = tuple[float, ...]  # x0, y0, x1, y1


@dataclass(frozen=True)
class TrainingPhoto:
    collection: str
    path: Path
    mask: Path | None = None
    text: str = ""  # people's captions or keywords
    boxes: tuple[tuple[str, Edges], ...] = ()  # people's, each with its class

    @property
    def name(self) -> str:
        return f"{self.collection}-{self.path.stem}"

    @property
    def held_out(self) -> bool:
        """The head never sees it, so that what builds on the head can be fitted to its mistakes."""
        return bool(self.mask or self.boxes) and zlib.crc32(self.name.encode()) % HELD_OUT == 0

    def open(self) -> Image.Image:
        photo = Image.open(self.path).convert("RGB")
        photo.thumbnail((640, 640))
        return photo


def find_photos(data: Path, more: list[Path]) -> list[TrainingPhoto]:
    """`data` has a folder for each collection. Each folder in `more` holds unlabelled photos."""
    photos = [photo for folder in sorted(data.glob("*/images")) for photo in _collection(folder.parent)]
    for folder in more:
        paths = sorted(path for path in folder.iterdir() if path.suffix.lower() in (".jpg", ".jpeg"))
        step = -(-len(paths) // MOST_FROM_A_FOLDER)
        photos += [TrainingPhoto(folder.name, path) for path in paths[::step]]
    return photos


def _collection(folder: Path) -> list[TrainingPhoto]:
    texts: dict[str, str] = defaultdict(str)
    for row in _table(folder / "labels.csv"):
        texts[row["file"]] += f" {row['text'].lower()} "
    boxes: dict[str, list[tuple[str, Edges]]] = defaultdict(list)
    for row in _table(folder / "boxes.csv"):
        boxes[row["image"]].append((row["class"], tuple(float(row[e]) for e in ("x0", "y0", "x1", "y1"))))
    masks = {path.stem: path for path in folder.glob("masks/*")}
    return [
        TrainingPhoto(folder.name, path, masks.get(path.stem), texts[path.name], tuple(boxes[path.name]))
        for path in sorted((folder / "images").iterdir())
    ]


def _table(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text("utf-8").splitlines())) if path.exists() else []
