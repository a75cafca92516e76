from pathlib import Path

import numpy as np
from PIL import Image

from ssrdesk.arrays import Array


class Network:
    """A built graph with one input. Several threads may call it at once, each with its own photo."""

    def __init__(self, path: Path, threads: int = 1) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 3
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        self._input = self._session.get_inputs()[0].name

    def __call__(self, values: Array) -> list[Array]:
        return [output[0] for output in self._session.run(None, {self._input: values[None]})]


def cut_patches(photo: Image.Image, grid: int, patch: int, resample: Image.Resampling) -> Array:
    """The whole frame, squeezed to a square, as (grid², 3, patch²) values in 0..1."""
    pixels = np.asarray(photo.resize((grid * patch, grid * patch), resample))
    patches = pixels.reshape(grid, patch, grid, patch, 3).transpose(0, 2, 4, 1, 3)
    return patches.reshape(grid**2, 3, patch**2) * np.float32(1 / 255)
