"""The files of trained arrays in resources/. Each says what it was trained for."""

import hashlib
import json
from collections.abc import Mapping
from functools import cached_property
from importlib.resources import as_file, files
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save

from ssrdesk.arrays import Array
from ssrdesk.errors import UserError

# What the arrays take for granted, such as the order of the classes, the backbone and the grid.
TrainedFor = Mapping[str, Any]
_KEY = "trained_for"


class Weights:
    """`stamp` changes when the arrays do."""

    def __init__(self, name: str, expected: TrainedFor) -> None:
        resource = files("ssrdesk.resources").joinpath(f"{name}.safetensors")
        with as_file(resource) as path, safe_open(path, "numpy") as file:
            found = json.loads((file.metadata() or {}).get(_KEY, "{}"))
            self._stored = {key: file.get_tensor(key) for key in file.keys()}  # noqa: SIM118 - it is no dict
        for key, value in json.loads(json.dumps(expected)).items():
            if found.get(key) != value:
                raise UserError(
                    f"{resource.name} does not fit this ssrdesk in its {key}: "
                    f"{_difference(found.get(key), value)}. "
                    "Train it again, or reinstall ssrdesk."
                )
        self.stamp = hashlib.sha256(save(self._stored)).hexdigest()[:12]

    @cached_property
    def arrays(self) -> dict[str, Array]:
        return {name: value.astype(np.float32) for name, value in self._stored.items()}


def save_weights(folder: Path, name: str, arrays: dict[str, Array], trained_for: TrainedFor) -> None:
    (folder / f"{name}.safetensors").write_bytes(save(arrays, {_KEY: json.dumps(trained_for)}))


def _difference(found: Any, expected: Any) -> str:
    if isinstance(found, list) and isinstance(expected, list):
        pairs = zip([*found, None], [*expected, None], strict=False)
        found, expected = next(pair for pair in pairs if pair[0] != pair[1])
    return f"it was trained for {found!r} where there is now {expected!r}"
