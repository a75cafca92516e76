"""SigLIP 2 tells what boxes leave open: child from adult, and the animals that DETR has no name for."""

import numpy as np

from ssrdesk.arrays import Array
from training.boxes import Boxes, kinds_named
from training.photos import TrainingPhoto
from training.teacher import TeacherVectors
from training.votes import PROMPTS

SHORTEST_JUDGED, MOST_JUDGED = 0.3, 3  # a person's height in the frame; people in a photo
SURE_CHILD, SURE_ADULT = 0.7, 0.3  # in between, a person may be either
SURE_WILD = 0.8
_PERSON, _CHILD, _ADULT, _WILD = map(kinds_named, ("person", "child", "adult", "wild animal"))


def tell_kinds(photos: list[TrainingPhoto], boxes: list[Boxes], teacher: TeacherVectors) -> None:
    """Narrows each box's `kinds` in place."""
    people = [(i, box) for i, each in enumerate(boxes) for box in _people_to_judge(each)]
    crops = teacher.of_crops([(photos[i], boxes[i].edges[box]) for i, box in people])
    for (i, box), child in zip(people, teacher.chance_of_yes(PROMPTS["child"], crops), strict=True):
        if child >= SURE_CHILD or child <= SURE_ADULT:
            boxes[i].kinds[box] = _CHILD if child >= SURE_CHILD else _ADULT
    guessed = [i for i, photo in enumerate(photos) if not photo.boxes and boxes[i].of_family("Animal").any()]
    wholes = np.stack([teacher[photos[i]][0] for i in guessed])
    for i, wild in zip(guessed, teacher.chance_of_yes(PROMPTS["wild"], wholes), strict=True):
        if wild >= SURE_WILD:
            boxes[i].kinds[boxes[i].of_family("Animal")] = _WILD


def _people_to_judge(boxes: Boxes) -> Array:
    tall = boxes.edges[:, 3] - boxes.edges[:, 1] >= SHORTEST_JUDGED
    return np.flatnonzero((boxes.kinds == _PERSON).all(axis=1) & tall & (boxes.weights > 0.9))[:MOST_JUDGED]
