"""Index arrays: a row for each frame that a pass has reached, in memory-mapped files of fixed sizes.

The file `keys` lists the rows' frame keys. It is written after the rows themselves are on disk, so it says
which rows count: a kill loses only work in flight. The file `sums` has a checksum for each row.
"""

import hashlib
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from math import prod
from pathlib import Path

import numpy as np

from ssrdesk.arrays import Array

TILE = 512
LARGEST_SEGMENT = 32 * TILE
QUICK_LOOK_ROWS = 16
NO_FRAME = 0  # the key of a row that does not count

Row = Mapping[str, Array]


@dataclass(frozen=True)
class Column:
    name: str
    shape: tuple[int, ...]
    dtype: str
    stamp: str  # what made it
    # Stored as (tiles, *shape, TILE), not (rows, *shape): one value of many photos lies together, so a
    # query reads only the icons and cells that it names, while adding a row rewrites only one tile.
    by_plane: bool = False

    @property
    def row_bytes(self) -> int:
        return prod(self.shape) * np.dtype(self.dtype).itemsize


@dataclass(frozen=True)
class Schema:
    """A table's name and columns. Rows made under other stamps belong to another table."""

    name: str
    columns: tuple[Column, ...]

    @property
    def folder_name(self) -> str:
        return f"{self.name}.{hashlib.sha256(repr(self.columns).encode()).hexdigest()[:12]}"


def segments(rows: int) -> Iterator[range]:
    """The rows of each file that holds some of the first `rows`. Sizes double, to suit small libraries."""
    start = 0
    while start < rows:
        size = min(max(start, TILE), LARGEST_SEGMENT)
        yield range(start, start + size)
        start += size


class Rows:
    """The rows that a table had at one moment."""

    def __init__(self, folder: Path, schema: Schema) -> None:
        self.folder = folder
        self.columns = {column.name: column for column in schema.columns}
        self._mapped: dict[str, list[Array]] = {}
        keys = read_numbers(folder / "keys", "<i8")
        # Rows from a lost or truncated file onwards do not count, and so are made again.
        cut = (s.start for s in segments(len(keys)) for c in schema.columns if not is_whole(folder, c, s))
        self.keys = keys[: next(cut, len(keys))]

    def __len__(self) -> int:
        return len(self.keys)

    def damaged(self, rows: range) -> Array:
        """The numbers of those of these rows that differ from their checksums."""
        sums = read_numbers(self.folder / "sums", "<u4")
        found, stop = [np.empty(0, np.int64)], min(rows.stop, len(self), len(sums))
        for start in range(rows.start, stop, TILE):
            numbers = np.arange(start, min(start + TILE, stop))
            values = {name: self.take(name, numbers) for name in self.columns}
            differs = checksums(self.keys[numbers], values) != sums[numbers]
            found.append(numbers[differs & (self.keys[numbers] != NO_FRAME)])
        return np.concatenate(found)

    def touched_segments(self) -> list[range]:
        """Those with a file that was written after `keys`, which ssrdesk itself always writes last."""

        def written(path: Path) -> int:
            status = path.stat()
            return max(status.st_mtime_ns, status.st_ctime_ns)

        if not len(self):
            return []
        last = written(self.folder / "keys")
        columns = self.columns.values()
        return [
            segment
            for segment in segments(len(self))
            if any(written(column_path(self.folder, column, segment)) > last for column in columns)
        ]

    def without_signs_of_damage(self) -> "Rows":
        """A quick look, so that a search does not go by a zeroed file before an indexer has checked it."""
        for segment in self.touched_segments():
            if len(self.damaged(range(segment.start, segment.start + QUICK_LOOK_ROWS))):
                self.keys = self.keys.copy()
                self.keys[segment.start : segment.stop] = NO_FRAME
        return self

    def compute(self, name: str, function: Callable[[Array], Array]) -> Array:
        """`function`'s results for every row. It is given a segment at a time, in the column's stored shape,
        and returns (rows, ...) or, for a column stored by plane, (tiles, TILE)."""
        by_plane = self.columns[name].by_plane
        parts = [function(block).ravel() if by_plane else function(block) for block in self.blocks(name)]
        return np.concatenate(parts)[: len(self)] if parts else np.empty(0, np.float32)

    def take(self, name: str, rows: Array) -> Array:
        """(len(rows), *shape) values."""
        column = self.columns[name]
        values = np.empty((len(rows), *column.shape), column.dtype)
        for segment, block in zip(segments(len(self)), self.blocks(name), strict=True):
            here = (rows >= segment.start) & (rows < segment.stop)
            local = rows[here] - segment.start
            values[here] = block[local // TILE, ..., local % TILE] if column.by_plane else block[local]
        return values

    def find(self, key: int) -> Row | None:
        found = np.flatnonzero(self.keys == key)
        return _StoredRow(self, found[:1]) if len(found) else None

    def segment(self, name: str, rows: range) -> Array:
        """The values of one segment's rows, for a column that is not stored by plane."""
        return self.blocks(name)[sum(1 for _ in segments(rows.start))]

    def blocks(self, name: str) -> list[Array]:
        if name not in self._mapped:
            self._mapped[name] = [self._map(self.columns[name], segment) for segment in segments(len(self))]
        return self._mapped[name]

    def _map(self, column: Column, segment: range) -> Array:
        used = min(segment.stop, len(self)) - segment.start
        shape = (-(-used // TILE), *column.shape, TILE) if column.by_plane else (used, *column.shape)
        return np.asarray(
            np.memmap(column_path(self.folder, column, segment), column.dtype, "r", shape=shape)
        )


class _StoredRow(Row):
    """Reads a column only when asked: one photo's values in a column stored by plane lie on many pages."""

    def __init__(self, rows: Rows, number: Array) -> None:
        self._rows, self._number = rows, number

    def __getitem__(self, name: str) -> Array:
        return self._rows.take(name, self._number)[0]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows.columns)

    def __len__(self) -> int:
        return len(self._rows.columns)


def checksums(keys: Array, columns: Mapping[str, Array]) -> Array:
    """Of each row with its key. `columns` has the values of each column, in the schema's order."""
    sums = [zlib.crc32(key.tobytes()) for key in keys.astype("<i8")]
    for values in columns.values():
        sums = [zlib.crc32(row.tobytes(), so_far) for row, so_far in zip(values, sums, strict=True)]
    return np.array(sums, "<u4")


def read_numbers(path: Path, dtype: str) -> Array:
    data = path.read_bytes() if path.exists() else b""
    return np.frombuffer(data, dtype, len(data) // np.dtype(dtype).itemsize)


def column_path(folder: Path, column: Column, segment: range) -> Path:
    return folder / f"{column.name}-{segment.start}"


def is_whole(folder: Path, column: Column, segment: range) -> bool:
    path = column_path(folder, column, segment)
    return path.exists() and path.stat().st_size == len(segment) * column.row_bytes
