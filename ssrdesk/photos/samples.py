"""A few photos that ssrdesk's dependencies ship, for someone who has none at hand."""

import shutil
from pathlib import Path

from ssrdesk.photos.package_data import package_folder

# Files in scikit-image's data folder, whose version is bounded for their sake, and scikit-learn's two.
_FROM_SKIMAGE = {
    "astronaut": "astronaut.png",
    "cat": "chelsea.png",
    "coffee": "coffee.png",
    "rocket": "rocket.jpg",
    "motorcycle": "motorcycle_left.png",
    "grass": "grass.png",
    "brick": "brick.png",
}
_FROM_SKLEARN = {"pagoda": "china.jpg", "flower": "flower.jpg"}


def sample_paths() -> dict[str, Path]:
    from sklearn.datasets import load_sample_images

    data = package_folder("skimage") / "data"
    shipped = {Path(path).name: Path(path) for path in load_sample_images().filenames}
    paths = {name: data / file for name, file in _FROM_SKIMAGE.items()}
    return paths | {name: shipped[file] for name, file in _FROM_SKLEARN.items()}


def copy_samples(folder: Path) -> Path:
    """Copies, so that nothing done to them in the window can touch an installed package."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, file in (_FROM_SKIMAGE | _FROM_SKLEARN).items():
        if not (copy := folder / f"{name}{Path(file).suffix}").exists():
            shutil.copyfile(sample_paths()[name], copy)
    return folder
