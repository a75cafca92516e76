"""Writes a plain pre-norm transformer as an ONNX graph. DINOv2 and both SigLIP towers are that."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from ssrdesk.arrays import Array

# How a linear layer's input is quantised: not at all, with one scale for the whole input (fastest), or
# with a scale for each run of values, which survives outliers.
Precision = Literal["float", "int8", "blockwise"]

CONTRIB = "com.microsoft"
RUN_LENGTH = 128


class Affine(NamedTuple):
    """A linear layer, with weight (outputs, inputs), or a layer norm's gain and bias."""

    weight: Array
    bias: Array


@dataclass(frozen=True)
class Block:
    attention_norm: Affine
    qkv: tuple[Affine, Affine, Affine]
    attention_out: Affine
    mlp_norm: Affine
    mlp_in: Affine
    mlp_out: Affine


class Graph:
    """Each method adds nodes and returns the name of their result."""

    def __init__(self, heads: int, activation: Literal["Gelu", "FastGelu"]) -> None:
        self._heads = heads
        self._activation = activation
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def op(self, kind: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self._nodes.append(helper.make_node(kind, names, [f"t{len(self._nodes)}"], **attributes))
        return self._nodes[-1].output[0]

    def norm(self, x: str, layer: Affine) -> str:
        return self.op("LayerNormalization", x, *layer, epsilon=1e-6)

    def linear(self, x: str, layer: Affine, precision: Precision = "float") -> str:
        weight, bias = layer
        if precision == "float":
            return self.op("Add", self.op("MatMul", x, weight.T), bias)
        if precision == "int8":
            # Seven bits: a full byte overflows the pairwise sums of processors without VNNI.
            steps, scale = _quantise(weight, 63)
            return self.op(
                "DynamicQuantizeMatMul", x, steps.T.astype(np.int8), scale, "", bias, domain=CONTRIB
            )
        outputs, inputs = weight.shape
        steps, scale = _quantise(weight.reshape(outputs, -1, RUN_LENGTH), 127)
        shape = {"K": inputs, "N": outputs, "bits": 8, "block_size": RUN_LENGTH}
        unsigned = (steps + 128).astype(np.uint8)
        return self.op(
            "MatMulNBits", x, unsigned, scale, "", "", bias, domain=CONTRIB, accuracy_level=4, **shape
        )

    def mlp(self, x: str, block: Block, precision: Precision, out_precision: Precision) -> str:
        hidden = self.linear(self.norm(x, block.mlp_norm), block.mlp_in, precision)
        hidden = self.op(self._activation, hidden, domain=CONTRIB)
        return self.op("Add", x, self.linear(hidden, block.mlp_out, out_precision))

    def attention(self, query: str, key: str, value: str) -> str:
        return self.op("MultiHeadAttention", query, key, value, domain=CONTRIB, num_heads=self._heads)

    def block(self, x: str, block: Block, precision: Precision, out_precision: Precision) -> str:
        """`out_precision` is for the MLP's second layer, whose input has the largest outliers."""
        normed = self.norm(x, block.attention_norm)
        attended = self.attention(*(self.linear(normed, layer, precision) for layer in block.qkv))
        x = self.op("Add", x, self.linear(attended, block.attention_out, precision))
        return self.mlp(x, block, precision, out_precision)

    def save(self, path: Path, inputs: dict[str, list[int | str]], outputs: list[str]) -> None:
        onnx.save(self.model(path.stem, inputs, outputs), path)

    def model(self, title: str, inputs: dict[str, list[int | str]], outputs: list[str]) -> onnx.ModelProto:
        graph = helper.make_graph(
            self._nodes,
            title,
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name, shape in inputs.items()],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(CONTRIB, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=9)

    def _constant(self, value: Array) -> str:
        self._constants.append(numpy_helper.from_array(value, f"c{len(self._constants)}"))
        return self._constants[-1].name


def _quantise(weight: Array, limit: int) -> tuple[Array, Array]:
    """Whole steps in -limit..limit, and one scale for each vector along the last axis."""
    scale = np.maximum(np.abs(weight).max(axis=-1), 1e-12) / np.float32(limit)
    return np.round(weight / scale[..., None]), scale
