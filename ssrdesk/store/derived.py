"""Planes that are computed from a table's rows when first asked for, such as a taught icon's."""

import hashlib
import os
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from uuid import uuid4
from zipfile import BadZipFile

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.store.rows import TILE, Rows, segments


def as_plane(values: Array) -> Array:
    """(rows, *shape) values, rearranged as a column that is stored by plane: (tiles, *shape, TILE)."""
    padded = np.zeros((-(-len(values) // TILE) * TILE, *values.shape[1:]), values.dtype)
    padded[: len(values)] = values
    return np.ascontiguousarray(np.moveaxis(padded.reshape(-1, TILE, *values.shape[1:]), 1, -1))


def derived_plane(
    rows: Rows, columns: Sequence[str], name: str, recipe: bytes, make: Callable[[range], Array]
) -> Array:
    """`make` gives the values for a range of rows, from these columns. Each segment is kept in a file named
    for its recipe and its rows' keys and checksums, so whatever is out of date is simply never found."""
    folder = rows.folder / f"derived-{name}"
    planes, current = [], set()
    for segment in segments(len(rows)):
        keys = rows.keys[segment.start : segment.stop]
        sums = b"".join(rows.sums[column][segment.start : segment.stop].tobytes() for column in columns)
        path = (
            folder / f"{segment.start}-{hashlib.sha256(recipe + keys.tobytes() + sums).hexdigest()[:24]}.npz"
        )
        current.add(path)
        try:
            with np.load(path) as stored:  # an archive, for its checksum
                planes.append(stored["plane"])
        except (OSError, ValueError, EOFError, KeyError, BadZipFile):
            planes.append(as_plane(make(range(segment.start, segment.start + len(keys)))))
            _keep(path, planes[-1])
    for outdated in set(folder.glob("*.np?")) - current:
        with suppress(OSError):
            outdated.unlink()
    return np.concatenate(planes)


def remove_derived(index_folder: Path, name: str) -> None:
    for folder in index_folder.glob(f"*/derived-{name}"):
        shutil.rmtree(folder, ignore_errors=True)


def remove_derived_from(table_folder: Path, rows: Array) -> None:
    """Of the segments that hold these rows."""
    for segment in segments(int(rows.max()) + 1):
        if ((rows >= segment.start) & (rows < segment.stop)).any():
            for path in [
                *table_folder.glob(f"derived-*/{segment.start}-*"),
                *table_folder.glob("derived-*/*.npy"),
            ]:
                with suppress(OSError):
                    path.unlink()


def _keep(path: Path, plane: Array) -> None:
    unfinished = path.with_name(f"{uuid4().hex}.unfinished.npz")
    with suppress(OSError):  # with a full or read-only cache it is computed each time
        path.parent.mkdir(exist_ok=True)
        with unfinished.open("wb") as file:
            np.savez(file, plane=plane)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
