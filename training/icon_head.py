"""Fits the head that turns DINOv2's features into the share of each cell that each icon covers."""

import numpy as np
import torch
from torch.nn.functional import dropout
from tqdm import tqdm

from ssrdesk.arrays import Array
from ssrdesk.engines.dino.heads import NEIGHBOURS, icon_logits
from ssrdesk.models import dino
from training.classes import CLASSES

HIDDEN = 256
EPOCHS, BATCH = 8, 24
DROPOUT = 0.2
MASK_WEIGHT = 4.0  # of a cell that people labelled, against one that the teacher did
RARITY_POWER = 0.25  # rare icons count for more, or small things would never be found


def fit_icon_head(features: dino.Features, shares: Array, by_people: Array) -> dict[str, Array]:
    """`shares` is (views, GRID², CLASSES) and `by_people` is (views, GRID², 1)."""
    torch.manual_seed(0)
    weights = _initial_weights()
    frequency = shares.mean(axis=(0, 1), dtype=np.float32)
    rarity = torch.from_numpy((frequency / frequency.mean()) ** -RARITY_POWER)
    neighbours = torch.from_numpy(NEIGHBOURS)
    optimiser = torch.optim.AdamW(weights.values(), weight_decay=0.1, fused=True)
    batches = [batch.numpy() for _ in range(EPOCHS) for batch in torch.randperm(len(shares)).split(BATCH)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, total_steps=len(batches), pct_start=0.1)
    for batch in tqdm(batches, "Icon head"):
        whole, patches, middle, colours = (torch.from_numpy(part[batch]).bfloat16() for part in features)
        # Whole channels are dropped for a whole view: drawing a number for every value takes too long.
        keep = dropout(torch.ones(3, len(batch), 1, dino.WIDTH, dtype=torch.bfloat16), DROPOUT)
        inputs = dino.Features(whole * keep[0, :, 0], patches * keep[1], middle * keep[2], colours)
        with torch.autocast("cpu", torch.bfloat16):
            logits = icon_logits(weights, inputs, neighbours).float()
        trust = 1 + (MASK_WEIGHT - 1) * torch.from_numpy(by_people[batch]).float()
        loss = -(trust * rarity * torch.from_numpy(shares[batch]) * logits.log_softmax(-1)).sum(-1).mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return {name: value.detach().numpy() for name, value in weights.items()}


def _initial_weights() -> dict[str, torch.Tensor]:
    inputs = {"patches": dino.WIDTH, "middle": dino.WIDTH, "whole": dino.WIDTH, "colours": 3}
    shapes = {name: (size, HIDDEN) for name, size in (inputs | {"own": HIDDEN, "around": HIDDEN}).items()}
    weights = {name: 0.01 * torch.randn(shape) for name, shape in shapes.items()}
    weights["out"] = 0.01 * torch.randn(HIDDEN, len(CLASSES))
    weights |= {
        "bias1": torch.zeros(HIDDEN),
        "bias2": torch.zeros(HIDDEN),
        "bias3": torch.zeros(len(CLASSES)),
    }
    return {name: value.requires_grad_() for name, value in weights.items()}
