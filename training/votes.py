"""What the teacher, SigLIP 2, makes of each patch of each training photo."""

import re
import tomllib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ssrdesk.arrays import Array, regrid, sigmoid, softmax, unit
from ssrdesk.models import dino, siglip
from training.classes import CLASSES, IN_GROUP, members
from training.masks import possible
from training.photos import TrainingPhoto
from training.teacher import SCALE, TeacherVectors

PROMPTS = tomllib.loads(Path(__file__).with_name("prompts.toml").read_text("utf-8"))
LIKENESS_SCALE = 10  # how strictly a patch takes its votes only from patches that look like it
PHOTO_WEIGHT = 1.0  # of the whole photo's vote, in telling a superclass's kinds apart
MENTION_BONUS = 2.0  # for a kind that the photo's captions or keywords name
OUT_OF_SETTING = 0.03  # what is left of a vote for a mountain indoors

_TO_DINO_GRID = regrid(siglip.GRID, dino.GRID)
_PROMPT_COUNTS = [len(PROMPTS["patches"][name]) for name in CLASSES]
_CLASS_OF_PROMPT = np.repeat(np.eye(len(CLASSES), dtype=np.float32), _PROMPT_COUNTS, axis=0)
# The whole photo says what kind of water it shows, but not which of its patches are faces or lamps.
_TOLD_BY_PHOTO = [
    name.partition(":")[0] not in ("People", "Interior", "Foliage", "Ground") for name in CLASSES
]


class Votes(NamedTuple):
    logits: Array  # (photos, GRID², CLASSES) log shares
    indoors: Array  # (photos,) probabilities


def teacher_votes(photos: list[TrainingPhoto], teacher: TeacherVectors, features: dino.Features) -> Votes:
    prompts = teacher.text_vectors([prompt for name in CLASSES for prompt in PROMPTS["patches"][name]])
    # Some prompts suit every patch a little; taking the usual patch away evens them out.
    usual = SCALE * prompts @ np.mean([teacher[photo][1].mean(axis=0) for photo in photos[::10]], axis=0)
    photo_weights = _CLASS_OF_PROMPT @ np.where(_TOLD_BY_PHOTO, PHOTO_WEIGHT, 0.2).astype(np.float32)
    votes = Votes(np.empty((len(photos), dino.GRID**2, len(CLASSES)), np.float32), np.empty(len(photos)))
    for i, photo in enumerate(photos):
        whole, dense = teacher[photo]
        looks = unit(features.patches[i].astype(np.float32))
        logits = SCALE * softmax(LIKENESS_SCALE * looks @ looks.T) @ _TO_DINO_GRID @ (dense @ prompts.T)
        groups = softmax(logits - usual) @ _CLASS_OF_PROMPT @ IN_GROUP
        kinds = softmax((logits + photo_weights * SCALE * (prompts @ whole)).astype(np.float64))
        kinds = kinds @ _CLASS_OF_PROMPT * _mention_odds(photo.text)
        kinds *= _sky_odds(features.colours[i], float(teacher.chance_of_yes(PROMPTS["sunset"], 2 * whole)))
        shares = (groups @ IN_GROUP.T + 1e-9) * kinds / (kinds @ IN_GROUP @ IN_GROUP.T)
        indoors = teacher.chance_of_yes(PROMPTS["indoors"], whole + dense.mean(axis=0))
        shares *= OUT_OF_SETTING + indoors * possible(True) + (1 - indoors) * possible(False)
        votes.logits[i] = np.log(shares / shares.sum(axis=1, keepdims=True) + 1e-30)
        votes.indoors[i] = indoors
    return votes


def _mention_odds(text: str) -> Array:
    odds = np.ones(len(CLASSES))
    for name, words in PROMPTS["mentions"].items():
        if name in CLASSES and text and re.search(rf"\b({words})(s|es|y)?\b", text):
            odds[members(name)] = np.exp(MENTION_BONUS)
    return odds


def _sky_odds(colours: Array, sunset: float) -> Array:
    """Patch by patch, SigLIP 2 often calls a pale sky a sunset, and a grey one clear. Colour and the whole
    photo settle it."""
    red, green, blue = (colours * dino.DEVIATION.T + dino.MEAN.T).T
    brightness = (red + green + blue) / 3
    is_blue, is_dark = sigmoid((blue - red - 0.2) / 0.04), sigmoid((0.2 - brightness) / 0.04)
    is_tinted = sigmoid((blue - red - 0.12) / 0.015) * sigmoid((brightness - 0.55) / 0.04)
    odds = np.ones((len(colours), len(CLASSES)))
    odds[:, CLASSES.index("Sky:Sunset")] = 1e-4 + 10 * sunset**3 * (1.05 - is_blue)
    odds[:, CLASSES.index("Sky:Night")] = 1e-3 + 10 * is_dark
    odds[:, CLASSES.index("Sky:Blue")] = 1e-2 + 3 * is_blue * (1 - is_dark)
    odds[:, CLASSES.index("Sky:Clear")] = 1e-4 + 3 * is_tinted * (1.02 - is_blue) * (1 - is_dark)
    odds[:, CLASSES.index("Sky:Cloudy")] = 1 + 5 * (1 - is_tinted) * (1 - is_dark)
    return odds
