"""A few photos that ssrdesk's dependencies ship, for someone who has none at hand."""

import shutil
from pathlib import Path

from ssrdesk.photos.package_data import package_folder

_SOURCES = {
    "astronaut": "skimage/data/astronaut.png",
    "cat": "skimage/data/chelsea.png",
    "coffee": "skimage/data/coffee.png",
    "rocket": "skimage/data/rocket.jpg",
    "motorcycle": "skimage/data/motorcycle_left.png",
    "grass": "skimage/data/grass.png",
    "brick": "skimage/data/brick.png",
    "pagoda": "sklearn/datasets/images/china.jpg",
    "flower": "sklearn/datasets/images/flower.jpg",
}


def sample_paths() -> dict[str, Path]:
    return {name: package_folder(source.split("/")[0]).parent / source for name, source in _SOURCES.items()}


def copy_samples(folder: Path) -> Path:
    """Copies, so that nothing done to them in the window can touch an installed package."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, source in sample_paths().items():
        if not (copy := folder / f"{name}{source.suffix}").exists():
            shutil.copyfile(source, copy)
    return folder
