"""The network on top of DINOv2 that makes the icon map and proposes things, and its form as a graph."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from ssrdesk.engines.dino.classes import CLASSES
from ssrdesk.engines.dino.heads import INPUTS, PLACE_VALUES, PROPOSALS
from ssrdesk.models.dino import GRID
from ssrdesk.models.graph import Affine, Block, Graph
from ssrdesk.query.things import FAMILIES, THING_KINDS

WIDTH, HIDDEN, HEADS, DEPTH = 256, 512, 4, 2
KERNEL = 3
RARELY = -8.0  # the log odds at which every proposal starts


class Layer(nn.Module):
    """A depthwise convolution, which finds edges, then a transformer block, which finds what they enclose."""

    def __init__(self) -> None:
        super().__init__()
        self.around = nn.Conv2d(WIDTH, WIDTH, KERNEL, padding=KERNEL // 2, groups=WIDTH)
        self.attention_norm, self.mlp_norm = nn.LayerNorm(WIDTH, 1e-6), nn.LayerNorm(WIDTH, 1e-6)
        self.qkv, self.attention_out = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.mlp_in, self.mlp_out = nn.Linear(WIDTH, HIDDEN), nn.Linear(HIDDEN, WIDTH)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        x = x + self.around(x.unflatten(1, (GRID, GRID)).permute(0, 3, 1, 2)).flatten(2).transpose(1, 2)
        query, key, value = (
            self.qkv(self.attention_norm(x)).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        )
        # On a CPU, this trains three times as fast as PyTorch's own attention.
        attended = (query / (WIDTH // HEADS) ** 0.5 @ key.transpose(2, 3)).softmax(-1) @ value
        x = x + self.attention_out(attended.transpose(1, 2).flatten(2))
        return x + self.mlp_out(functional.gelu(self.mlp_in(self.mlp_norm(x))))

    def write(self, graph: Graph, x: str) -> str:
        grid = graph.op("Reshape", x, np.array([1, GRID, GRID, WIDTH]))
        grid = graph.op("Transpose", grid, perm=[0, 3, 1, 2])
        grid = graph.op("Conv", grid, *_affine(self.around), group=WIDTH, pads=[KERNEL // 2] * 4)
        grid = graph.op("Transpose", grid, perm=[0, 2, 3, 1])
        x = graph.op("Add", x, graph.op("Reshape", grid, np.array([1, GRID**2, WIDTH])))
        query, key, value = map(Affine, *(np.split(part, 3) for part in _affine(self.qkv)))
        rest = map(_affine, (self.attention_out, self.mlp_norm, self.mlp_in, self.mlp_out))
        return graph.block(x, Block(_affine(self.attention_norm), (query, key, value), *rest), "int8", "int8")


class TrainableHead(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.inputs = nn.Linear(INPUTS, WIDTH)
        self.positions = nn.Parameter(0.02 * torch.randn(GRID**2, WIDTH))
        self.layers = nn.ModuleList(Layer() for _ in range(DEPTH))
        self.norm = nn.LayerNorm(WIDTH, 1e-6)
        self.icons = nn.Linear(WIDTH, len(CLASSES))
        self.kinds = nn.Linear(WIDTH, PROPOSALS * len(THING_KINDS))
        self.places = nn.Linear(WIDTH, PROPOSALS * PLACE_VALUES)
        self.rightness = nn.Linear(WIDTH, PROPOSALS * len(FAMILIES))
        self.covered = nn.Linear(WIDTH, len(THING_KINDS))  # only for training
        nn.init.constant_(self.kinds.bias, RARELY)
        nn.init.constant_(self.covered.bias, RARELY + 2)
        nn.init.normal_(self.places.weight, std=0.01)

    def forward(self, inputs: torch.Tensor) -> list[torch.Tensor]:
        x = self.inputs(inputs) + self.positions.to(inputs.dtype)
        for layer in self.layers:
            x = layer(x)
        x = self.norm(x)
        return [
            each(x).float() for each in (self.icons, self.kinds, self.places, self.rightness, self.covered)
        ]

    def as_graph(self) -> bytes:
        graph = Graph(HEADS, "Gelu")
        x = graph.linear("inputs", _affine(self.inputs), "int8")
        x = graph.op("Add", x, self.positions.detach().numpy())
        for layer in self.layers:
            x = layer.write(graph, x)
        x = graph.norm(x, _affine(self.norm))
        outputs = [graph.linear(x, _affine(layer), "int8") for layer in (self.icons, self.kinds)]
        outputs += [graph.linear(x, _affine(layer)) for layer in (self.places, self.rightness)]
        return graph.model("head", {"inputs": [1, GRID**2, INPUTS]}, outputs).SerializeToString()


def _affine(layer: nn.Module) -> Affine:
    return Affine(layer.weight.detach().numpy(), layer.bias.detach().numpy())
