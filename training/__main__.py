"""Rebuilds the default engine's heads in resources/:  python -m training DATA [--more FOLDER...]"""

from pathlib import Path

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.dino.classes import BASIS_TRAINED_FOR, HEADS_TRAINED_FOR
from ssrdesk.engines.dino.grouping import group_proposals
from ssrdesk.engines.dino.heads import GRAPH, Head, graph_note, summary
from ssrdesk.engines.weights import TrainedFor, save_weights
from ssrdesk.models.dino import Features
from ssrdesk.passes.words import BANK_TRAINED_FOR
from training import projections
from training.boxes import Boxes, box_photos, rule_out_indoor_kinds
from training.command import read_command
from training.fitting import Lessons, fit_head
from training.kinds import tell_kinds
from training.labels import label_photos
from training.photos import TrainingPhoto
from training.sureness import fit_sureness
from training.teacher import TeacherVectors
from training.views import View, plan_views, view_boxes, view_features, view_labels, views_to_teach
from training.votes import teacher_votes


def main() -> None:
    options, photos = read_command("training", __doc__)
    teacher = TeacherVectors(photos, options.work)
    boxes = box_photos(photos, options.work)
    views = plan_views(photos, boxes)
    lessons = prepare(photos, boxes, views, teacher, options.work)
    head = fit_head(lessons, views_to_teach(photos, views, boxes))
    save_heads(head.as_graph(), photos, views, lessons, teacher, options.out)
    save_missing_files(photos, lessons, teacher, options.out)


def prepare(
    photos: list[TrainingPhoto], boxes: list[Boxes], views: list[View], teacher: TeacherVectors, work: Path
) -> Lessons:
    features = view_features(photos, views, work)
    tell_kinds(photos, boxes, teacher)
    votes = teacher_votes(photos, teacher, features)
    boxes = list(map(rule_out_indoor_kinds, boxes, votes.indoors))
    labels = np.concatenate(label_photos(photos, boxes, votes, features.patches), -1)
    targets = np.stack([view_labels(labels, view).astype(np.float16) for view in views])
    return Lessons(features, targets[..., :-1], targets[..., -1:], [view_boxes(boxes, v) for v in views])


def save_heads(
    graph: bytes,
    photos: list[TrainingPhoto],
    views: list[View],
    lessons: Lessons,
    teacher: TeacherVectors,
    folder: Path,
) -> None:
    """Writes the head, and fits the linear maps that build on it."""
    (folder / GRAPH.name).write_bytes(graph)
    head = Head(folder / GRAPH.name)

    def features_of(view: int) -> Features:
        return Features(*(part[view].astype(np.float32) for part in lessons.features))

    summaries = np.stack([summary(one, head(one)[0]) for one in map(features_of, range(len(photos)))])
    held_out = [i for i, view in enumerate(views) if all(photos[piece.photo].held_out for piece in view)]
    described = [i for i, photo in enumerate(photos) if photo.text]
    heads = projections.fit_vector(summaries, np.stack([teacher[photo][0].copy() for photo in photos]))
    heads |= projections.fit_prominence(summaries[described], [photos[i].text for i in described])
    heads |= fit_sureness((group_proposals(head(features_of(i))[1]), lessons.boxes[i]) for i in held_out)
    _save(folder, "heads", heads, HEADS_TRAINED_FOR | graph_note(graph))


def save_missing_files(
    photos: list[TrainingPhoto], lessons: Lessons, teacher: TeacherVectors, folder: Path
) -> None:
    """These do not depend on the head, and a new word bank would have every library index its words again."""
    if not (folder / "basis.safetensors").exists():
        sample = slice(0, len(photos), 3)
        patches = lessons.features.patches[sample].astype(np.float32)
        _save(folder, "basis", projections.fit_codes(patches, lessons.shares[sample]), BASIS_TRAINED_FOR)
    if not (folder / "word_bank.safetensors").exists():
        bank = {"words": teacher.text_vectors(Path(__file__).with_name("word_bank.txt").read_text().split())}
        bank["usual_photo"] = np.mean([teacher[photo][0].copy() for photo in photos], axis=0)
        _save(folder, "word_bank", bank, BANK_TRAINED_FOR)


def _save(folder: Path, name: str, arrays: dict[str, Array], trained_for: TrainedFor) -> None:
    halves = {key: np.ascontiguousarray(value, np.float16) for key, value in arrays.items()}
    save_weights(folder, name, halves, trained_for)


if __name__ == "__main__":
    main()
