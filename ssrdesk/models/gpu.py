"""GPUs lack the int8 operators, so they get the same weights as plain float matrices."""

from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper


def float_graph(path: Path) -> bytes:
    model = onnx.load(path)
    constants = {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
    nodes = []
    for node in model.graph.node:
        if node.op_type not in ("DynamicQuantizeMatMul", "MatMulNBits"):
            nodes.append(node)
            continue
        x, weight, scale, *_, bias = node.input
        steps, scales = constants[weight].astype(np.float32), constants.pop(scale)
        if node.op_type == "MatMulNBits":
            constants[weight] = ((steps - 128) * scales[..., None]).reshape(len(steps), -1).T
        else:
            constants[weight] = steps * scales
        nodes.append(helper.make_node("MatMul", [x, weight], [f"{weight}.product"]))
        nodes.append(helper.make_node("Add", [f"{weight}.product", bias], node.output))
    tensors = [numpy_helper.from_array(value, name) for name, value in constants.items()]
    graph = helper.make_graph(nodes, model.graph.name, model.graph.input, model.graph.output, tensors)
    return helper.make_model(
        graph, opset_imports=model.opset_import, ir_version=model.ir_version
    ).SerializeToString()
