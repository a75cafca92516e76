"""Fits the head to the label maps and the boxes."""

from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional
from torch.optim.lr_scheduler import OneCycleLR
from tqdm import tqdm

from ssrdesk.arrays import Array
from ssrdesk.engines.dino.geometry import areas
from ssrdesk.engines.dino.grouping import IN_FAMILY
from ssrdesk.engines.dino.heads import CELL_CENTRES, PROPOSALS, decode_places, head_inputs
from ssrdesk.models import dino
from training.boxes import Boxes
from training.network import TrainableHead

EPOCHS, BATCH, RATE = 4, 32, 2e-3
DROPOUT, DECAY = 0.25, 0.3
MASK_WEIGHT = 6.0  # of a cell that people labelled, against one that the teacher did
RARITY_POWER = 0.25  # rare icons and kinds count for more, or they would never be found
THINGS_WEIGHT, RIGHTNESS_WEIGHT, COVERED_WEIGHT = 0.1, 0.035, 0.8  # beside the map's loss
MOST_BOXES = 48


class Lessons(NamedTuple):
    """For each view."""

    features: dino.Features
    shares: Array  # (views, GRID², CLASSES)
    by_people: Array  # (views, GRID², 1)
    boxes: list[Boxes]


def fit_head(lessons: Lessons, views: Array, epochs: float = EPOCHS) -> TrainableHead:
    torch.manual_seed(0)
    head, random = TrainableHead(), np.random.default_rng(0)
    icon_rarity = _rarity(lessons.shares[::7].mean(axis=(0, 1), dtype=np.float32))
    kind_rarity = _rarity(sum(each.weights @ each.kinds for each in lessons.boxes) + 100)
    order = np.concatenate([random.permutation(views) for _ in range(int(epochs) + 1)])
    batches = order[: int(epochs * len(views)) // BATCH * BATCH].reshape(-1, BATCH)
    optimisers = _optimisers(head)
    schedules = [
        OneCycleLR(each, RATE, len(batches), pct_start=0.05, anneal_strategy="linear", cycle_momentum=False)
        for each in optimisers
    ]
    for batch in tqdm(batches, "Head"):
        inputs = head_inputs(dino.Features(*(part[batch] for part in lessons.features)))
        inputs = torch.from_numpy(inputs).bfloat16()
        # Whole channels are dropped for a whole view: drawing a number for every value takes too long.
        inputs *= functional.dropout(torch.ones_like(inputs[:, :1]), DROPOUT)
        # By the class token, the head could know a training photo again.
        inputs[torch.rand(BATCH) < 0.5, :, 2 * dino.WIDTH : 3 * dino.WIDTH] = 0
        with torch.autocast("cpu", torch.bfloat16):
            icons, kinds, places, rightness, covered = head(inputs)
        trust = 1 + (MASK_WEIGHT - 1) * torch.from_numpy(lessons.by_people[batch]).float()
        wanted = trust * icon_rarity * torch.from_numpy(lessons.shares[batch])
        loss = -(wanted * icons.log_softmax(-1)).sum(-1).mean()
        boxes = _padded([lessons.boxes[view] for view in batch])
        loss += THINGS_WEIGHT * _things_loss(kinds, places, boxes, kind_rarity)
        loss += COVERED_WEIGHT * _covered_loss(covered, boxes, kind_rarity)
        loss += RIGHTNESS_WEIGHT * _rightness_loss(rightness, kinds, places, boxes)
        head.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(head.parameters(), 1.0)
        for each in (*optimisers, *schedules):
            each.step()
    return head.eval()


def _optimisers(head: TrainableHead) -> list[torch.optim.Optimizer]:
    """Muon for the hidden matrices, which it fits in far fewer steps."""
    hidden = {head.inputs.weight, *(each for each in head.layers.parameters() if each.ndim == 2)}
    others = [each for each in head.parameters() if each not in hidden]
    return [
        torch.optim.Muon(list(hidden), weight_decay=DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.02, fused=True),
    ]


def _things_loss(
    kinds: torch.Tensor, places: torch.Tensor, boxes: Boxes, rarity: torch.Tensor
) -> torch.Tensor:
    """The likelihood of the boxes as a Poisson process, whose rate is a mixture over the proposals.

    No box has to be assigned to a proposal, each set can teach only its own kinds, and the rates are
    calibrated: their sum over a region is the number of things to expect there.
    """
    views = len(kinds)
    rates = kinds.sigmoid().unflatten(2, (PROPOSALS, -1))
    expected = (rates.sum(2) * boxes.complete).sum((0, 1)) @ rarity
    edges, spreads = decode_places(places, torch)
    view, box = boxes.weights.nonzero().T
    spreads = spreads[view]
    errors = (edges[view] - boxes.edges[view, box, None]).abs().unflatten(2, (2, 2)).sum(2)
    log_density = -(errors / spreads + 2 * spreads.log()).sum(-1)  # Laplace, on each edge
    rate_of_box = (boxes.kinds @ rates.flatten(1, 2).transpose(1, 2))[view, box]
    found = ((rate_of_box + 1e-12).log() + log_density).logsumexp(-1)
    importance = (boxes.kinds @ rarity / boxes.kinds.sum(-1).clip(min=1) * boxes.weights)[view, box]
    return (expected - importance @ found) / views


def _rightness_loss(
    rightness: torch.Tensor, kinds: torch.Tensor, places: torch.Tensor, boxes: Boxes
) -> torch.Tensor:
    """Whether each proposal's box has a thing of each family, learned where its rate says that it may."""
    in_family = torch.from_numpy(IN_FAMILY)
    with torch.no_grad():
        rates = kinds.sigmoid().unflatten(2, (PROPOSALS, -1)) * boxes.complete[:, :, None]
        rates = rates.flatten(1, 2) @ in_family
        view, proposal, family = (rates > 0.003).nonzero().T
        edges, true = decode_places(places, torch)[0][view, proposal, None].clip(0, 1), boxes.edges[view]
        shared = (
            (edges[..., 2:].minimum(true[..., 2:]) - edges[..., :2].maximum(true[..., :2]))
            .clip(min=0)
            .prod(-1)
        )
        overlaps = shared / (areas(edges) + areas(true) - shared + 1e-9)
        of_family = ((boxes.kinds @ in_family).clip(max=1) * boxes.weights[..., None])[view, :, family]
        wanted = (((overlaps - 0.25) / 0.3).clip(0, 1) * of_family).amax(-1)
    logits = rightness.reshape(rates.shape)[view, proposal, family]
    weights = rates[view, proposal, family].sqrt()
    return functional.binary_cross_entropy_with_logits(logits, wanted, weights, reduction="sum") / len(kinds)


def _covered_loss(covered: torch.Tensor, boxes: Boxes, rarity: torch.Tensor) -> torch.Tensor:
    """A box teaches only the proposals that fit it best. This lets all of its patches learn its kind."""
    centres, sizes = (
        (boxes.edges[..., 2:] + boxes.edges[..., :2]) / 2,
        boxes.edges[..., 2:] - boxes.edges[..., :2],
    )
    distances = (torch.from_numpy(CELL_CENTRES)[:, None] - centres[:, None]) / (
        sizes[:, None] + 1 / dino.GRID
    )
    inside = (-8 * distances.square().sum(-1)).exp() * boxes.weights[:, None]
    wanted = (inside @ (boxes.kinds / boxes.kinds.sum(-1, keepdim=True).clip(min=1))).clip(max=1)
    weights = boxes.complete * rarity
    return functional.binary_cross_entropy_with_logits(covered, wanted, weights) * len(rarity)


def _padded(batch: list[Boxes]) -> Boxes:
    """As tensors, with a leading axis of views. The padding has no weight."""
    most = max(1, *(min(len(each.edges), MOST_BOXES) for each in batch))
    parts = [np.zeros((len(batch), most, *part.shape[1:]), np.float32) for part in batch[0][:3]]
    for view, boxes in enumerate(batch):
        for padded, part in zip(parts, boxes[:3], strict=True):
            padded[view, : len(part)] = part[:most]
    complete = np.stack([each.complete for each in batch]).astype(np.float32)
    return Boxes(*map(torch.from_numpy, (*parts, complete)))


def _rarity(frequency: Array) -> torch.Tensor:
    return torch.from_numpy((frequency / frequency.mean()) ** -RARITY_POWER).float()
