"""Turns the published weights into ONNX graphs. Importing onnx is slow, so only a first run loads this."""

import shutil
from pathlib import Path

import numpy as np
from safetensors import safe_open

from ssrdesk.arrays import Array
from ssrdesk.models import dino, siglip
from ssrdesk.models.graph import Affine, Block, Graph

DEPTH = 12


class _Weights:
    def __init__(self, folder: Path) -> None:
        self.file = safe_open(folder / "model.safetensors", "np")

    def __getitem__(self, name: str) -> Array:
        return self.file.get_tensor(name)

    def layer(self, name: str) -> Affine:
        """A convolution's weight is flattened, to multiply patches that are cut out beforehand."""
        weight = self[f"{name}.weight"]
        return Affine(weight.reshape(len(weight), -1) if weight.ndim > 2 else weight, self[f"{name}.bias"])


def build_dino(source: Path, target: Path) -> None:
    weights = _Weights(source)
    graph = Graph(heads=6, activation="Gelu")
    positions = weights["embeddings.position_embeddings"][0]
    class_token = weights["embeddings.cls_token"] + positions[0]
    x = graph.linear("patches", weights.layer("embeddings.patch_embeddings.projection"))
    x = graph.op("Add", x, _resample_positions(positions[1:], dino.GRID))
    x = graph.op("Concat", class_token, x, axis=1)
    outputs = []
    for depth in range(1, DEPTH + 1):
        x = graph.block(x, _dino_block(weights, f"encoder.layer.{depth - 1}"), "int8", "int8")
        if depth in (dino.MIDDLE_BLOCK, DEPTH):
            outputs.append(graph.norm(x, weights.layer("layernorm")))
    graph.save(target / dino.GRAPH, {"patches": [1, dino.GRID**2, 3 * dino.PATCH**2]}, outputs)


def _dino_block(weights: _Weights, name: str) -> Block:
    def scaled(layer: str, by: str) -> Affine:
        weight, bias = weights.layer(f"{name}.{layer}")
        scale = weights[f"{name}.{by}.lambda1"]
        return Affine(weight * scale[:, None], bias * scale)

    query, key, value = (weights.layer(f"{name}.attention.attention.{p}") for p in ("query", "key", "value"))
    return Block(
        weights.layer(f"{name}.norm1"),
        (query, key, value),
        scaled("attention.output.dense", by="layer_scale1"),
        weights.layer(f"{name}.norm2"),
        weights.layer(f"{name}.mlp.fc1"),
        scaled("mlp.fc2", by="layer_scale2"),
    )


def _resample_positions(positions: Array, grid: int) -> Array:
    """Bicubic with a = -0.75 and no antialiasing, as the reference does; Pillow's filter differs."""
    side = round(len(positions) ** 0.5)
    centres = (np.arange(grid) + 0.5) * side / grid - 0.5
    d = np.abs(centres[:, None] - np.arange(side))
    near, far = (1.25 * d - 2.25) * d**2 + 1, -0.75 * (((d - 5) * d + 8) * d - 4)
    line = np.select([d <= 1, d < 2], [near, far]).astype(np.float32)
    return np.kron(line, line) @ positions


def build_siglip(source: Path, target: Path) -> None:
    weights = _Weights(source)
    _build_siglip_vision(weights, target / siglip.VISION_GRAPH)
    _build_siglip_text(weights, target / siglip.TEXT_GRAPH)
    _copy_token_table(weights, target / siglip.TOKEN_TABLE)
    shutil.copyfile(source / siglip.TOKENIZER, target / siglip.TOKENIZER)


def _build_siglip_vision(weights: _Weights, path: Path) -> None:
    graph = Graph(heads=12, activation="FastGelu")
    x = graph.linear("patches", weights.layer("vision_model.embeddings.patch_embedding"))
    x = graph.op("Add", x, weights["vision_model.embeddings.position_embedding.weight"])
    for depth in range(DEPTH):
        block = _siglip_block(weights, f"vision_model.encoder.layers.{depth}")
        x = graph.block(x, block, "int8", "blockwise")
    x = graph.norm(x, weights.layer("vision_model.post_layernorm"))

    head = _siglip_pooling_head(weights)
    query, key, value = head.qkv
    probe = weights["vision_model.head.probe"] @ query.weight.T + query.bias
    values = graph.linear(x, value, "blockwise")
    pooled = graph.attention(graph.op("Identity", probe), graph.linear(x, key, "blockwise"), values)
    # A patch that goes through the pooling head alone lands in the space of the texts, as the photo does.
    x = graph.linear(graph.op("Concat", pooled, values, axis=1), head.attention_out, "blockwise")
    x = graph.mlp(x, head, "blockwise", "blockwise")
    graph.save(path, {"patches": [1, siglip.GRID**2, 3 * siglip.PATCH**2]}, [x])


def _build_siglip_text(weights: _Weights, path: Path) -> None:
    graph = Graph(heads=12, activation="FastGelu")
    x = graph.op("Add", "tokens", weights["text_model.embeddings.position_embedding.weight"])
    for depth in range(DEPTH):
        block = _siglip_block(weights, f"text_model.encoder.layers.{depth}")
        x = graph.block(x, block, "blockwise", "blockwise")
    last = graph.op("Gather", x, np.array(siglip.TEXT_LENGTH - 1), axis=1)
    last = graph.norm(last, weights.layer("text_model.final_layer_norm"))
    vector = graph.linear(last, weights.layer("text_model.head"))
    graph.save(path, {"tokens": [1, siglip.TEXT_LENGTH, siglip.WIDTH]}, [vector])


def _siglip_block(weights: _Weights, name: str) -> Block:
    query, key, value = (weights.layer(f"{name}.self_attn.{part}_proj") for part in "qkv")
    return Block(
        weights.layer(f"{name}.layer_norm1"),
        (query, key, value),
        weights.layer(f"{name}.self_attn.out_proj"),
        weights.layer(f"{name}.layer_norm2"),
        weights.layer(f"{name}.mlp.fc1"),
        weights.layer(f"{name}.mlp.fc2"),
    )


def _siglip_pooling_head(weights: _Weights) -> Block:
    name = "vision_model.head"
    packed = (np.split(weights[f"{name}.attention.in_proj_{part}"], 3) for part in ("weight", "bias"))
    query, key, value = map(Affine, *packed)
    return Block(
        weights.layer("vision_model.post_layernorm"),
        (query, key, value),
        weights.layer(f"{name}.attention.out_proj"),
        weights.layer(f"{name}.layernorm"),
        weights.layer(f"{name}.mlp.fc1"),
        weights.layer(f"{name}.mlp.fc2"),
    )


def _copy_token_table(weights: _Weights, path: Path) -> None:
    """Bare float16 rows, copied in pieces: the whole table would take 1.5 GB of memory."""
    table = weights.file.get_slice("text_model.embeddings.token_embedding.weight")
    with path.open("wb") as file:
        for start in range(0, table.get_shape()[0], 8000):
            file.write(table[start : start + 8000].astype(np.float16).tobytes())
