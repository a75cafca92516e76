"""Index arrays: rows for the frames that a pass has reached, in memory-mapped files of fixed sizes.

They are not in SQLite, because a search reads one value of every photo, many times a second.

Each column has files of its own, named for its shape and stamp, so a new or changed column leaves the others
as they are. Its `sums` file has a checksum for each row that it has a value for. The file `keys` lists the
rows' frame keys. Values are on disk before their sums, and those before the keys: a kill loses only work in
flight.
"""

import hashlib
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import prod
from pathlib import Path

import numpy as np

from ssrdesk.arrays import Array

TILE = 512
LARGEST_SEGMENT = 32 * TILE
QUICK_LOOK_ROWS = 16
NO_FRAME = 0  # the key of a row that does not count
NO_VALUE, UNCHECKED = 0, 1  # instead of a checksum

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

    @property
    def file_name(self) -> str:
        return f"{self.name}.{short_hash(self)}"


# In a table with any number of records for a frame: which of how many this row is. A frame with none has
# one blank row, which says that the pass has reached it.
NUMBERING = Column("numbering", (2,), "<u2", "")


@dataclass(frozen=True)
class Schema:
    name: str
    columns: tuple[Column, ...]
    any_number: bool = False  # of records for a frame, rather than just one

    @property
    def stored_columns(self) -> tuple[Column, ...]:
        return (*self.columns, NUMBERING) if self.any_number else self.columns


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
        self.folder, self.schema = folder, schema
        self.columns = {column.name: column for column in schema.stored_columns}
        self.keys = read_numbers(folder / "keys", "<i8")
        self.sums = {name: self._read_sums(column) for name, column in self.columns.items()}
        self._mapped: dict[str, list[Array]] = {}
        self._reached: Array | None = None

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def has_all_columns(self) -> bool:
        """For every row, as it has unless a column is new or damaged."""
        return all(sums.all() for sums in self.sums.values())

    def usable(self, names: Sequence[str] | None = None) -> Array:
        """The numbers of the rows that have these columns, or all, and whose frames lack no record."""
        has_values = self.keys != NO_FRAME
        for name in self.columns if names is None else names:
            has_values &= self.sums[name] != NO_VALUE
        if not self.schema.any_number:
            return np.flatnonzero(has_values)
        numbers = self.without_repeats(np.flatnonzero(has_values & (self.sums[NUMBERING.name] != NO_VALUE)))
        _, frames, counts = np.unique(self.keys[numbers], return_inverse=True, return_counts=True)
        return numbers[counts[frames] == np.maximum(self.take(NUMBERING.name, numbers)[:, 1], 1)]

    def reached(self) -> Array:
        """The keys of the frames that need nothing more."""
        if self._reached is None:
            self._reached = self.keys[self.usable()]
        return self._reached

    def without_repeats(self, numbers: Array) -> Array:
        """A kill can leave a row twice."""
        if self.schema.any_number:
            identities = np.stack([self.keys[numbers], self.take(NUMBERING.name, numbers)[:, 0]], axis=1)
            return numbers[np.sort(np.unique(identities, axis=0, return_index=True)[1])]
        return numbers[np.sort(np.unique(self.keys[numbers], return_index=True)[1])]

    def damaged(self, name: str, rows: range) -> Array:
        """The numbers of those of these rows whose values in a column differ from their checksums."""
        found = [np.empty(0, np.int64)]
        for start in range(rows.start, min(rows.stop, len(self)), TILE):
            numbers = np.arange(start, min(start + TILE, rows.stop, len(self)))
            numbers = numbers[(self.sums[name][numbers] > UNCHECKED) & (self.keys[numbers] != NO_FRAME)]
            found.append(
                numbers[checksums(self.keys[numbers], self.take(name, numbers)) != self.sums[name][numbers]]
            )
        return np.concatenate(found)

    def touched_segments(self, name: str) -> list[range]:
        """Those whose file was written after `keys`, which ssrdesk itself always writes last."""
        last = _written_at(self.folder / "keys")
        return [
            each
            for each in segments(len(self))
            if _written_at(column_path(self.folder, self.columns[name], each)) > last
        ]

    def without_signs_of_damage(self) -> "Rows":
        """A quick look, so that a search does not go by a zeroed file before an indexer has checked it."""
        for name in self.columns:
            for segment in self.touched_segments(name):
                if len(self.damaged(name, segment[:QUICK_LOOK_ROWS])):
                    self.sums[name][segment.start : segment.stop] = NO_VALUE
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

    def row(self, number: int) -> Row:
        return _StoredRow(self, np.array([number]))

    def segment(self, name: str, rows: range) -> Array:
        """The values of one segment's rows, for a column that is not stored by plane."""
        return self.blocks(name)[sum(1 for _ in segments(rows.start))]

    def blocks(self, name: str) -> list[Array]:
        if name not in self._mapped:
            self._mapped[name] = [self._map(self.columns[name], segment) for segment in segments(len(self))]
        return self._mapped[name]

    def _read_sums(self, column: Column) -> Array:
        sums, stored = np.zeros(len(self), "<u4"), read_numbers(sums_path(self.folder, column), "<u4")
        sums[: len(stored)] = stored[: len(self)]
        for segment in segments(len(self)):
            if not is_whole(self.folder, column, segment):  # lost or cut short, and so made again
                sums[segment.start : segment.stop] = NO_VALUE
        return sums

    def _map(self, column: Column, segment: range) -> Array:
        used = min(segment.stop, len(self)) - segment.start
        shape = (-(-used // TILE), *column.shape, TILE) if column.by_plane else (used, *column.shape)
        if not is_whole(self.folder, column, segment):
            return np.zeros(shape, column.dtype)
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


def checksums(keys: Array, values: Array) -> Array:
    """Of each row's value in one column, with its key."""
    pairs = zip(keys.astype("<i8"), values, strict=True)
    sums = [zlib.crc32(value.tobytes(), zlib.crc32(key.tobytes())) for key, value in pairs]
    return np.maximum(np.array(sums, "<u4"), UNCHECKED + 1)


def short_hash(definition: object) -> str:
    return hashlib.sha256(repr(definition).encode()).hexdigest()[:12]


def read_numbers(path: Path, dtype: str) -> Array:
    data = path.read_bytes() if path.exists() else b""
    return np.frombuffer(data, dtype, len(data) // np.dtype(dtype).itemsize)


def column_path(folder: Path, column: Column, segment: range) -> Path:
    return folder / f"{column.file_name}-{segment.start}"


def sums_path(folder: Path, column: Column) -> Path:
    return folder / f"{column.file_name}-sums"


def is_whole(folder: Path, column: Column, segment: range) -> bool:
    with suppress(FileNotFoundError):
        return column_path(folder, column, segment).stat().st_size == len(segment) * column.row_bytes
    return False


def _written_at(path: Path) -> int:
    with suppress(FileNotFoundError):
        status = path.stat()
        return max(status.st_mtime_ns, status.st_ctime_ns)
    return 0
