"""Planes that are computed from a table's rows when first asked for, such as a taught icon's."""

import hashlib
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.store.table import TILE, Rows, segments


def as_plane(values: Array) -> Array:
    """(rows, *shape) values, rearranged as a column that is stored by plane: (tiles, *shape, TILE)."""
    padded = np.zeros((-(-len(values) // TILE) * TILE, *values.shape[1:]), values.dtype)
    padded[: len(values)] = values
    return np.ascontiguousarray(np.moveaxis(padded.reshape(-1, TILE, *values.shape[1:]), 1, -1))


def derived_plane(rows: Rows, name: str, recipe: bytes, make: Callable[[range], Array]) -> Array:
    """`make` gives the values for a range of rows. Each segment is kept in a file named for its recipe and
    its rows' keys, so whatever is out of date is simply never found."""
    folder = rows.folder / f"derived-{name}"
    planes, current = [], set()
    for segment in segments(len(rows)):
        keys = rows.contents[segment.start : segment.stop]
        path = folder / f"{hashlib.sha256(recipe + keys.tobytes()).hexdigest()[:24]}.npy"
        current.add(path)
        try:
            planes.append(np.load(path))
        except (OSError, ValueError, EOFError):
            planes.append(as_plane(make(range(segment.start, segment.start + len(keys)))))
            _keep(path, planes[-1])
    for outdated in set(folder.glob("*.npy")) - current:
        with suppress(OSError):
            outdated.unlink()
    return np.concatenate(planes)


def remove_derived(index_folder: Path, name: str) -> None:
    for folder in index_folder.glob(f"*/derived-{name}"):
        shutil.rmtree(folder, ignore_errors=True)


def _keep(path: Path, plane: Array) -> None:
    unfinished = path.with_name(f"{uuid4().hex}.unfinished.npy")
    with suppress(OSError):  # with a full or read-only cache it is computed each time
        path.parent.mkdir(exist_ok=True)
        with unfinished.open("wb") as file:
            np.save(file, plane)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
