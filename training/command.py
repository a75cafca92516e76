"""The arguments that every trainer takes."""

import argparse
from pathlib import Path

from training.photos import TrainingPhoto, find_photos

ROOT = Path(__file__).parents[1]


def read_command(module: str, description: str | None) -> tuple[argparse.Namespace, list[TrainingPhoto]]:
    parser = argparse.ArgumentParser(prog=f"python -m {module}", description=description)
    parser.add_argument("data", type=Path, help="holds SET/images, with its masks, boxes or labels")
    parser.add_argument("--more", type=Path, nargs="*", default=[], help="folders of unlabelled photos")
    parser.add_argument("--work", type=Path, default=ROOT / "build/training", help="keeps features (15 GB)")
    parser.add_argument("--out", type=Path, default=ROOT / "resources")
    options = parser.parse_args()
    photos = find_photos(options.data, options.more)
    if not any(photo.mask for photo in photos):
        parser.error(f"{options.data} has no SET/images with SET/masks")
    return options, photos
