"""Rebuilds resources/context.safetensors:  python -m training.context DATA [--more FOLDER...]"""

import numpy as np
from tqdm import tqdm

from ssrdesk.arrays import Array
from ssrdesk.engines.context import pixels
from ssrdesk.engines.context.categories import CATEGORIES, TRAINED_FOR
from ssrdesk.engines.context.statistics import Statistics
from ssrdesk.engines.weights import save_weights
from training.command import read_command
from training.context.examples import features_of, icon_categories, is_training_image, make_example
from training.context.tables import fit_statistics, semantic_codebook
from training.labels import label_photos
from training.photos import TrainingPhoto
from training.teacher import TeacherVectors
from training.views import plan_views, view_features
from training.votes import teacher_votes


def main() -> None:
    options, photos = read_command("training.context", __doc__)
    features = view_features(photos, plan_views(photos), options.work)
    votes = teacher_votes(photos, TeacherVectors(photos, options.work), features)
    trained = train(photos, label_photos(photos, votes, features.patches)[0])
    arrays = {name: np.ascontiguousarray(value, np.float32) for name, value in trained._asdict().items()}
    save_weights(options.out, "context", arrays, TRAINED_FOR)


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
