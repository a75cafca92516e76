"""A label map for every training photo: people's masks where there are any, and the teacher's elsewhere.

Asked about single patches, SigLIP 2 knows every icon but lets a photo's subject bleed into its background.
A bounded linear correction, fitted to the masks, moves its votes between coarse kinds.
"""

from collections.abc import Callable

import numpy as np
import torch
from torch.nn import functional

from ssrdesk.arrays import Array, overlaps
from ssrdesk.models import dino
from training.boxes import Boxes
from training.classes import CLASSES, members
from training.masks import read_mask
from training.photos import TrainingPhoto
from training.votes import Votes

SIDE = 2 * dino.GRID
DECAY = 1e-2
LARGEST_CORRECTION = 3.0
BOXED = ["People", "Animal", "Vehicle"]  # every set of boxes has these
OUTSIDE_BOXES, INSIDE_BOXES = 0.02, 1.5
CROWD_BEGINS = [4, 10]  # people in a photo: none of them are a crowd, all of them are

COARSE = ["Sky", "Ground", "Water", "Foliage", "Mountain", "Building", "Interior:Wall"]
COARSE += ["People:Face", "People:Skin", "People"]
# Everything else shares one correction, so that icons without masks, such as Food, are not voted down.
COARSE_OF = [
    next((i for i, c in enumerate(COARSE) if k in members(c)), len(COARSE)) for k in range(len(CLASSES))
]


def label_photos(
    photos: list[TrainingPhoto], boxes: list[Boxes], votes: Votes, patches: Array
) -> tuple[Array, Array]:
    """Shares (photos, SIDE, SIDE, CLASSES), and (photos, SIDE, SIDE, 1), the part that people labelled."""
    correct = _fit_correction(photos, votes, patches)
    labels = np.empty((len(photos), SIDE, SIDE, len(CLASSES)), np.float16)
    by_people = np.zeros((len(photos), SIDE, SIDE, 1), np.float16)
    for i, photo in enumerate(photos):
        with torch.no_grad():
            grid = correct([i]).softmax(-1).reshape(1, dino.GRID, dino.GRID, -1).permute(0, 3, 1, 2)
            shares = functional.interpolate(grid, SIDE, mode="bilinear")[0].flatten(1).T.numpy()
        if not photo.mask:
            shares = _within_boxes(shares, boxes[i], BOXED if photo.boxes else ["People"])
        else:
            allowed, covered = read_mask(photo.mask, SIDE, votes.indoors[i] > 0.5)
            shares = _within_mask(shares, allowed, covered)
            by_people[i] = (covered @ _is_specific(allowed)).reshape(SIDE, SIDE, 1)
        labels[i] = _crowd_by_count(shares, boxes[i]).reshape(SIDE, SIDE, -1)
    return labels, by_people


def _within_mask(shares: Array, allowed: Array, covered: Array) -> Array:
    """Each part of a cell goes to the icons that its mask class allows, in proportion to `shares`."""
    within = (shares[:, None] + 1e-20) * allowed
    return np.einsum("ck,ckn->cn", covered, within / within.sum(axis=2, keepdims=True))


def _within_boxes(shares: Array, boxes: Boxes, families: list[str]) -> Array:
    """Takes back most of the votes for people, and such, where no box has one."""
    odds = np.ones_like(shares)
    for family in families:
        inside = np.zeros(SIDE**2, np.float32)
        for x0, y0, x1, y1 in boxes.edges[boxes.of_family(family)].tolist():
            inside = np.maximum(inside, np.outer(overlaps(y0, y1, SIDE), overlaps(x0, x1, SIDE)).ravel())
        odds[:, members(family)] = (OUTSIDE_BOXES + INSIDE_BOXES * inside)[:, None]
    return shares * odds / (shares * odds).sum(axis=1, keepdims=True)


def _crowd_by_count(shares: Array, boxes: Boxes) -> Array:
    """The teacher calls any stranger a crowd. The number of people in the photo says what they are."""
    crowded = np.interp(boxes.weights[boxes.of_family("People")].sum(), CROWD_BEGINS, [0, 1])
    figure, crowd = CLASSES.index("People:Figure"), CLASSES.index("People:Crowd")
    bodies = shares[:, figure] + shares[:, crowd]
    shares[:, figure], shares[:, crowd] = (1 - crowded) * bodies, crowded * bodies
    return shares


def _is_specific(allowed: Array) -> Array:
    return allowed.mean(axis=1) < 0.25


def _fit_correction(
    photos: list[TrainingPhoto], votes: Votes, patches: Array
) -> Callable[[list[int]], torch.Tensor]:
    """Returns the function from photo numbers to corrected logits."""
    torch.manual_seed(0)
    layer = torch.nn.Linear(dino.WIDTH, len(COARSE) + 1)
    torch.nn.init.zeros_(layer.weight)

    def correct(batch: list[int]) -> torch.Tensor:
        correction = (
            LARGEST_CORRECTION * (layer(torch.from_numpy(patches[batch]).float()) / LARGEST_CORRECTION).tanh()
        )
        return torch.from_numpy(votes.logits[batch]) + correction[..., COARSE_OF]

    coarse = torch.eye(len(COARSE) + 1)[COARSE_OF]
    targets = {}
    for i, photo in enumerate(photos):
        if photo.mask:
            allowed, covered = read_mask(photo.mask, dino.GRID, votes.indoors[i] > 0.5)
            shares = _within_mask(np.exp(votes.logits[i]), allowed, covered * (allowed.mean(axis=1) < 0.7))
            targets[i] = torch.from_numpy(shares).float() @ coarse
    # The masks are mostly of landscapes; without this, so would every corrected photo be.
    frequency = torch.stack(list(targets.values())).mean((0, 1))
    rarity = (frequency / frequency.mean()) ** -0.5
    rarity[-1] *= 2

    numbers = torch.tensor(list(targets))
    optimiser = torch.optim.Adam(layer.parameters(), weight_decay=DECAY)
    batches = [batch.tolist() for _ in range(8) for batch in numbers[torch.randperm(len(numbers))].split(16)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=len(batches))
    for batch in batches:
        wanted = rarity * torch.stack([targets[i] for i in batch])
        loss = -(wanted * (correct(batch).softmax(-1) @ coarse + 1e-9).log()).sum(-1).mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return correct
