"""Rebuilds the default engine's heads in resources/:  python -m training DATA [--more FOLDER...]"""

from pathlib import Path

import numpy as np

from ssrdesk.arrays import Array, softmax
from ssrdesk.engines.dino.classes import BASIS_TRAINED_FOR, HEADS_TRAINED_FOR
from ssrdesk.engines.dino.heads import icon_logits, summary
from ssrdesk.engines.weights import save_weights
from ssrdesk.models.dino import Features
from ssrdesk.passes.words import BANK_TRAINED_FOR
from training import projections
from training.command import read_command
from training.icon_head import fit_icon_head
from training.labels import label_photos
from training.photos import TrainingPhoto
from training.teacher import TeacherVectors
from training.views import View, plan_views, view_features, view_labels
from training.votes import teacher_votes


def main() -> None:
    options, photos = read_command("training", __doc__)
    teacher = TeacherVectors(photos, options.work)
    views = plan_views(photos)
    features = view_features(photos, views, options.work)
    labels = np.concatenate(
        label_photos(photos, teacher_votes(photos, teacher, features), features.patches), -1
    )
    targets = np.stack([view_labels(labels, view).astype(np.float16) for view in views])
    head = fit_icon_head(features, shares=targets[..., :-1], by_people=targets[..., -1:])
    save_heads(head, photos, views, features, targets, teacher, options.out)


def save_heads(
    head: dict[str, Array],
    photos: list[TrainingPhoto],
    views: list[View],
    features: Features,
    targets: Array,
    teacher: TeacherVectors,
    folder: Path,
) -> None:
    """Fits the linear maps that build on the icon head, and writes everything."""

    def summarise(view: int) -> Array:
        one = Features(*(part[view].astype(np.float32) for part in features))
        return summary(one, softmax(icon_logits(head, one)))

    sources = [view[0].photo for view in views if len(view) == 1]
    summaries = np.stack([summarise(view) for view in range(len(sources))])
    described = [i for i, photo in enumerate(photos) if photo.text]
    seen_by_teacher = np.stack([teacher[photo][0].copy() for photo in photos])
    heads = head | projections.fit_vector(summaries, seen_by_teacher[sources])
    heads |= projections.fit_prominence(summaries[described], [photos[i].text for i in described])
    sample = slice(0, len(photos), 3)
    basis = projections.fit_codes(features.patches[sample].astype(np.float32), targets[sample])
    bank = {"words": teacher.text_vectors(Path(__file__).with_name("word_bank.txt").read_text().split())}
    bank["usual_photo"] = seen_by_teacher.mean(axis=0)
    files = [
        ("heads", heads, HEADS_TRAINED_FOR),
        ("basis", basis, BASIS_TRAINED_FOR),
        ("word_bank", bank, BANK_TRAINED_FOR),
    ]
    for name, arrays, trained_for in files:
        halves = {key: np.ascontiguousarray(value, np.float16) for key, value in arrays.items()}
        save_weights(folder, name, halves, trained_for)


if __name__ == "__main__":
    main()
