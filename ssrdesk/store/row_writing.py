"""Writes into the files of index arrays, and waits for the disk.

These are plain writes, because a full disk kills a process that writes through a mapping.
"""

import os
from contextlib import suppress
from math import prod
from pathlib import Path

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.store.rows import NO_VALUE, TILE, Column, column_path, is_whole, segments, sums_path

ROWS_AT_ONCE = 4 * TILE


def write_numbers(path: Path, dtype: str, rows: Array, numbers: Array | int) -> None:
    """Into a file of keys or sums, which counts as written even if `rows` is empty. They ascend."""
    path.touch()
    values = np.broadcast_to(numbers, rows.shape).astype(dtype)
    with path.open("r+b") as file:
        for run in _runs(rows, 1):
            file.seek(int(rows[run][0]) * values.itemsize)
            file.write(values[run].tobytes())
        file.flush()
        if len(rows):
            os.fsync(file.fileno())


def write_values(folder: Path, column: Column, rows: Array, values: Array) -> None:
    """`rows` ascend."""
    for segment in segments(int(rows.max(initial=-1)) + 1):
        here = (rows >= segment.start) & (rows < segment.stop)
        if not here.any():
            continue
        path = column_path(folder, column, segment)
        if not is_whole(folder, column, segment):
            write_numbers(sums_path(folder, column), "<u4", np.arange(segment.start, segment.stop), NO_VALUE)
            with path.open("ab") as empty:
                empty.truncate(len(segment) * column.row_bytes)
        local, part = rows[here] - segment.start, values[here]
        with path.open("r+b") as file:
            for run in _runs(local // TILE, 0) if column.by_plane else _runs(local, 1):
                first, block = int(local[run][0]), part[run]
                if column.by_plane:
                    first -= first % TILE
                    file.seek(first * column.row_bytes)
                    block = np.fromfile(file, column.dtype, prod(column.shape) * TILE).reshape(
                        *column.shape, TILE
                    )
                    block[..., local[run] % TILE] = np.moveaxis(part[run], 0, -1)
                file.seek(first * column.row_bytes)
                file.write(np.ascontiguousarray(block).data)
            file.flush()
            os.fsync(file.fileno())


def erase_tail(folder: Path, column: Column, rows: range) -> None:
    """Of rows past the table's end."""
    for segment in segments(rows.stop):
        start, stop = max(rows.start, segment.start), min(rows.stop, segment.stop)
        if start >= stop or not is_whole(folder, column, segment):
            continue
        path, used = column_path(folder, column, segment), start - segment.start
        with suppress(PermissionError):  # on Windows, while another process has it mapped
            if not used:
                path.unlink()
                continue
        for first in range(start, stop, ROWS_AT_ONCE):
            some = np.arange(first, min(first + ROWS_AT_ONCE, stop))
            write_values(folder, column, some, np.zeros((len(some), *column.shape), column.dtype))
        if 4 * (stop - start) >= used:
            with suppress(OSError):
                _give_back_room(
                    path, (-(-used // TILE) * TILE if column.by_plane else used) * column.row_bytes
                )


def _runs(numbers: Array, step: int) -> list[slice]:
    """The stretches within which each number is `step` more than the one before."""
    starts = [0, *(np.flatnonzero(np.diff(numbers) != step) + 1).tolist()]
    return list(map(slice, starts, [*starts[1:], len(numbers)])) if len(numbers) else []


def _give_back_room(path: Path, used_bytes: int) -> None:
    """By a sparse copy: shortening the file itself would kill a process that has it mapped."""
    copy = path.with_name("unfinished")
    try:
        with path.open("rb") as source, copy.open("wb") as target:
            while block := source.read(min(1 << 24, used_bytes - target.tell())):
                target.write(block)
            target.truncate(path.stat().st_size)
            target.flush()
            os.fsync(target.fileno())
        copy.replace(path)
    finally:
        copy.unlink(missing_ok=True)
