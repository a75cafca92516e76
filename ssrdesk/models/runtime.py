from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.errors import UserError

if TYPE_CHECKING:
    from PIL import Image

CPU = "CPUExecutionProvider"
GPUS = ("CUDAExecutionProvider", "MIGraphXExecutionProvider", "DmlExecutionProvider")


class Network:
    """A built graph with one input. Several threads may call it at once, each with its own photo.

    It runs on a GPU where the installed ONNX Runtime offers one, and on the CPU once that has failed.
    """

    def __init__(self, path: Path, threads: int = 1) -> None:
        import onnxruntime

        self._path, self._threads = path, threads
        self._gpu_turn = Lock()  # DirectML takes one call at a time
        self._gpu = None
        if providers := [name for name in GPUS if name in onnxruntime.get_available_providers()]:
            from ssrdesk.models.gpu import float_graph

            with suppress(Exception):  # each provider has its own errors
                session = self._open(float_graph(path), providers)
                self._gpu = session if session.get_providers()[0] in providers else None
        self._cpu = None if self._gpu else self._open(path, [CPU])

    def __call__(self, values: Array) -> list[Array]:
        if self._cpu is None:
            with self._gpu_turn:
                with suppress(Exception):
                    return _run(self._gpu, values)
                self._cpu, self._gpu = self._cpu or self._open(self._path, [CPU]), None
        return _run(self._cpu, values)

    def _open(self, graph: Path | bytes, providers: list[str]) -> Any:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = self._threads
        options.log_severity_level = 4
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        if isinstance(graph, bytes):
            return onnxruntime.InferenceSession(graph, options, providers=providers, enable_fallback=False)
        try:
            return onnxruntime.InferenceSession(graph, options, providers=providers)
        except Exception as error:
            raise UserError(
                f"The model in {graph.parent} is damaged. Delete that folder and index again."
            ) from error


def _run(session: Any, values: Array) -> list[Array]:
    return [output[0] for output in session.run(None, {session.get_inputs()[0].name: values[None]})]


def cut_patches(
    photo: "Image.Image", grid: int, patch: int, resample: Literal["BILINEAR", "BICUBIC"]
) -> Array:
    """The whole frame, squeezed to a square, as (grid², 3, patch²) values in 0..1."""
    from PIL import Image

    pixels = np.asarray(photo.resize((grid * patch, grid * patch), Image.Resampling[resample]))
    patches = pixels.reshape(grid, patch, grid, patch, 3).transpose(0, 2, 4, 1, 3)
    return patches.reshape(grid**2, 3, patch**2) * np.float32(1 / 255)
