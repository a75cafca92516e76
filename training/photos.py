"""The training photos, and what people have said about each."""

import csv
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

MOST_FROM_A_FOLDER = 1200


@dataclass(frozen=True)
class TrainingPhoto:
    collection: str
    path: Path
    mask: Path | None = None
    text: str = ""  # people's captions or keywords

    @property
    def name(self) -> str:
        return f"{self.collection}-{self.path.stem}"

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
    if (folder / "labels.csv").exists():
        with (folder / "labels.csv").open(newline="", encoding="utf-8") as file:
            for row in csv.DictReader(file):
                texts[row["file"]] += f" {row['text'].lower()} "
    masks = {path.stem: path for path in folder.glob("masks/*")}
    paths = sorted((folder / "images").iterdir())
    return [TrainingPhoto(folder.name, path, masks.get(path.stem), texts[path.name]) for path in paths]
