"""Adds rows to a pass's index arrays, and takes them out. rows.py has the format.

Only the process that holds the indexing lock may write. Writes are plain ones, because a full disk kills a
process that writes through a mapping.
"""

import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import prod
from pathlib import Path

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.store.derived import remove_derived_from
from ssrdesk.store.rows import (
    NO_FRAME,
    TILE,
    Column,
    Row,
    Rows,
    Schema,
    checksums,
    column_path,
    is_whole,
    read_numbers,
    segments,
)

ROWS_AT_ONCE = 4 * TILE


class Table:
    def __init__(self, index_folder: Path, schema: Schema) -> None:
        self.schema = schema
        self.folder = index_folder / schema.folder_name
        self._rows: tuple[object, Rows] | None = None

    def rows(self) -> Rows:
        """The same object until rows are added or taken out."""
        try:
            status = (self.folder / "keys").stat()
            version: object = status.st_size, status.st_mtime_ns
        except FileNotFoundError:
            version = None
        known = self._rows
        if known is None or known[0] != version:
            known = self._rows = version, Rows(self.folder, self.schema).without_signs_of_damage()
        return known[1]

    def append(self, keys: Sequence[int], rows: Sequence[Row]) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        stored = self._complete()
        numbers = np.arange(len(stored), len(stored) + len(keys))
        values = {
            c.name: np.stack([row[c.name] for row in rows]).astype(c.dtype) for c in self.schema.columns
        }
        self._write(numbers, np.array(keys), values)

    def check(self) -> None:
        """Strikes out the rows that are damaged, so that they are made again. All of a small table is
        checked; of a large one, whatever shows a sign of damage and one stretch picked at random."""
        stored = self._complete()
        if not len(stored):
            return
        touched = stored.touched_segments()
        start = np.random.default_rng().choice(np.arange(0, len(stored), ROWS_AT_ONCE))
        stretches = [range(start, start + ROWS_AT_ONCE), *touched]
        stretches += [
            each for each in segments(len(stored)) if len(stored.damaged(range(each.start, each.start + 1)))
        ]
        damaged = np.unique(np.concatenate([stored.damaged(each) for each in stretches]))
        if len(damaged) or touched:
            self._write_numbers("keys", "<i8", damaged, np.full(len(damaged), NO_FRAME))

    def keep_only(self, keys: Array) -> None:
        """Erases all other rows, and moves the last ones into their places."""
        stored = self._complete()
        is_kept = np.zeros(len(stored), bool)
        is_kept[np.unique(stored.keys, return_index=True)[1]] = True  # a kill can leave a row twice
        is_kept &= np.isin(stored.keys, keys) & (stored.keys != NO_FRAME)
        if is_kept.all():
            return
        count, leaving = int(is_kept.sum()), np.flatnonzero(~is_kept)
        holes, movers = leaving[leaving < count], count + np.flatnonzero(is_kept[count:])
        self._write_numbers("keys", "<i8", holes, np.full(len(holes), NO_FRAME))
        remove_derived_from(self.folder, np.concatenate([leaving, movers]))
        sums = read_numbers(self.folder / "sums", "<u4")
        for start in range(0, len(holes), ROWS_AT_ONCE):
            some = movers[start : start + ROWS_AT_ONCE]
            values = {name: stored.take(name, some) for name in stored.columns}
            is_sound = checksums(stored.keys[some], values) == sums[some]
            self._write(
                holes[start : start + ROWS_AT_ONCE], np.where(is_sound, stored.keys[some], NO_FRAME), values
            )
        before = len(stored)
        del stored  # Windows cannot delete a mapped file
        self._cut(count)
        self._erase(range(count, before))
        self._write_numbers("keys", "<i8", holes[:0], holes[:0])

    def remove_outdated(self) -> None:
        """Deletes what other models or heads made under this table's name."""
        for folder in self.folder.parent.glob(f"{self.schema.name}.*"):
            if folder != self.folder:
                shutil.rmtree(folder, ignore_errors=True)

    def _complete(self) -> Rows:
        """The rows, once `keys` and `sums` both end where they do."""
        stored = Rows(self.folder, self.schema)
        if not (self.folder / "keys").exists():
            return stored
        self._cut(len(stored))
        summed = len(read_numbers(self.folder / "sums", "<u4"))
        for start in range(summed, len(stored), TILE):  # those of a release that kept no sums, or lost ones
            numbers = np.arange(start, min(start + TILE, len(stored)))
            values = {name: stored.take(name, numbers) for name in stored.columns}
            is_zeroed = any(not each.any() for each in values.values())
            sums = checksums(stored.keys[numbers], values)
            self._write_numbers("sums", "<u4", numbers, ~sums if is_zeroed else sums)
        return stored

    def _cut(self, count: int) -> None:
        for name, size in (("keys", 8), ("sums", 4)):
            if (path := self.folder / name).exists() and path.stat().st_size > count * size:
                os.truncate(path, count * size)
                self._rows = None

    def _erase(self, rows: range) -> None:
        """Of rows past the end."""
        for segment in segments(rows.stop):
            numbers = np.arange(max(rows.start, segment.start), min(rows.stop, segment.stop))
            for column in self.schema.columns if len(numbers) else []:
                path, used = column_path(self.folder, column, segment), numbers[0] - segment.start
                with suppress(PermissionError):  # on Windows, while another process has it mapped
                    if not used:
                        path.unlink()
                        continue
                for some in np.array_split(numbers, -(-len(numbers) // ROWS_AT_ONCE)):
                    self._write_column(column, some, np.zeros((len(some), *column.shape), column.dtype))
                if 4 * len(numbers) >= used:
                    with suppress(OSError):
                        _give_back_room(
                            path, (-(-used // TILE) * TILE if column.by_plane else used) * column.row_bytes
                        )

    def _write(self, numbers: Array, keys: Array, values: Mapping[str, Array]) -> None:
        for column in self.schema.columns:
            self._write_column(column, numbers, values[column.name])
        self._write_numbers("sums", "<u4", numbers, checksums(keys, values))
        self._write_numbers("keys", "<i8", numbers, keys)

    def _write_numbers(self, name: str, dtype: str, numbers: Array, values: Array) -> None:
        path = self.folder / name
        path.touch()
        with path.open("r+b") as file:
            for run in _runs(numbers, 1):
                file.seek(int(numbers[run][0]) * np.dtype(dtype).itemsize)
                file.write(values[run].astype(dtype).tobytes())
            file.flush()
            os.fsync(file.fileno())
        self._rows = None

    def _write_column(self, column: Column, numbers: Array, values: Array) -> None:
        """`numbers` ascend."""
        for segment in segments(int(numbers[-1]) + 1):
            here = (numbers >= segment.start) & (numbers < segment.stop)
            if not here.any():
                continue
            path, local, part = (
                column_path(self.folder, column, segment),
                numbers[here] - segment.start,
                values[here],
            )
            if not is_whole(self.folder, column, segment):
                with path.open("ab") as empty:
                    empty.truncate(len(segment) * column.row_bytes)
            with path.open("r+b") as file:
                if column.by_plane:
                    for run in _runs(local // TILE, 0):
                        start = int(local[run][0]) // TILE * TILE * column.row_bytes
                        file.seek(start)
                        tile = np.fromfile(file, column.dtype, prod(column.shape) * TILE).reshape(
                            *column.shape, TILE
                        )
                        tile[..., local[run] % TILE] = np.moveaxis(part[run], 0, -1)
                        file.seek(start)
                        file.write(tile.data)
                else:
                    for run in _runs(local, 1):
                        file.seek(int(local[run][0]) * column.row_bytes)
                        file.write(part[run].tobytes())
                file.flush()
                os.fsync(file.fileno())


def _runs(numbers: Array, step: int) -> list[slice]:
    """The stretches within which each number is `step` more than the one before."""
    starts = [0, *(np.flatnonzero(np.diff(numbers) != step) + 1).tolist()]
    return list(map(slice, starts, [*starts[1:], len(numbers)])) if len(numbers) else []


def _give_back_room(path: Path, used_bytes: int) -> None:
    """By a sparse copy: shortening the file itself would kill a process that has it mapped."""
    copy = path.with_suffix(".unfinished")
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
