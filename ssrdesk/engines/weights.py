import hashlib
from functools import cached_property
from importlib.resources import files

import numpy as np

from ssrdesk.arrays import Array


class Weights:
    """A file of trained arrays in resources/, and a stamp that changes when it does."""

    def __init__(self, name: str) -> None:
        self._data = files("ssrdesk.resources").joinpath(f"{name}.safetensors").read_bytes()
        self.stamp = hashlib.sha256(self._data).hexdigest()[:12]

    @cached_property
    def arrays(self) -> dict[str, Array]:
        from safetensors.numpy import load

        return {name: value.astype(np.float32) for name, value in load(self._data).items()}
