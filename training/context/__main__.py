"""Rebuilds resources/context.safetensors:  python -m training.context DATA [--more FOLDER...]"""

import argparse
from pathlib import Path

import numpy as np
from safetensors.numpy import save
from tqdm import tqdm

from ssrdesk.arrays import Array
from ssrdesk.engines.context import pixels
from ssrdesk.engines.context.categories import CATEGORIES
from ssrdesk.engines.context.statistics import Statistics
from training.context.examples import features_of, icon_categories, is_training_image, make_example
from training.context.tables import fit_statistics, semantic_codebook
from training.labels import label_photos
from training.photos import TrainingPhoto, find_photos
from training.teacher import TeacherVectors
from training.views import plan_views, view_features
from training.votes import teacher_votes

ROOT = Path(__file__).parents[2]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.context", description=__doc__)
    parser.add_argument("data", type=Path, help="holds SET/images, with SET/masks or SET/labels.csv")
    parser.add_argument("--more", type=Path, nargs="*", default=[], help="folders of unlabelled photos")
    parser.add_argument(
        "--work", type=Path, default=ROOT / "build/training", help="as for the default engine"
    )
    parser.add_argument("--out", type=Path, default=ROOT / "resources")
    options = parser.parse_args()

    photos = find_photos(options.data, options.more)
    if not any(photo.mask for photo in photos):
        parser.error(f"{options.data} has no SET/images with SET/masks")
    features = view_features(photos, plan_views(photos), options.work)
    votes = teacher_votes(photos, TeacherVectors(photos, options.work), features)
    trained = train(photos, label_photos(photos, votes, features.patches)[0])
    arrays = {name: np.ascontiguousarray(value, np.float32) for name, value in trained._asdict().items()}
    (options.out / "context.safetensors").write_bytes(save(arrays))


def train(photos: list[TrainingPhoto], labels: Array) -> Statistics:
    """`labels` is (photos, side, side, CLASSES)."""
    to_categories = icon_categories()
    labelled = ((photo, icons @ to_categories) for photo, icons in zip(photos, labels, strict=True))
    images = [pair for pair in labelled if is_training_image(*pair)]
    codebook = semantic_codebook(pixels.cells(features_of(photo)) for photo, _ in tqdm(images, "Codebook"))
    examples = [
        make_example(features_of(photo), shares, codebook) for photo, shares in tqdm(images, "Regions")
    ]
    trained = fit_statistics(examples, codebook)
    print(f"{len(images)} images, {sum(bool(photo.mask) for photo, _ in images)} with masks")
    print(f"{len(codebook)} entries, {trained.cell_category.sum():.0f} regions")
    for name, count in zip(CATEGORIES, trained.cell_category.sum(axis=0), strict=False):
        print(f"{count:7.0f} {name}")
    return trained


if __name__ == "__main__":
    main()
