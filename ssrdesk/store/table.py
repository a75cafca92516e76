"""Index arrays: a row for each photo that a pass has reached, in memory-mapped files of fixed sizes.

Rows are only ever added. The file `keys` lists their content keys, and is extended after the rows
themselves are on disk, so its length says how many rows count: a kill loses only work in flight.
"""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import prod
from pathlib import Path

import numpy as np

from ssrdesk.arrays import Array

TILE = 512
LARGEST_SEGMENT = 32 * TILE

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
        keys = (folder / "keys").read_bytes() if (folder / "keys").exists() else b""
        count = len(keys) // 8
        # Rows from a lost or truncated file onwards do not count, and so are made again.
        damaged = (s.start for s in segments(count) for c in schema.columns if not _is_whole(folder, c, s))
        self.contents = np.frombuffer(keys, "<i8", next(damaged, count))

    def __len__(self) -> int:
        return len(self.contents)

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

    def find(self, content: int) -> Row | None:
        found = np.flatnonzero(self.contents == content)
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
        return np.asarray(np.memmap(_path(self.folder, column, segment), column.dtype, "r", shape=shape))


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


class Table:
    def __init__(self, index_folder: Path, schema: Schema) -> None:
        self.schema = schema
        self._folder = index_folder / schema.folder_name
        self._rows: tuple[object, Rows] | None = None

    def rows(self) -> Rows:
        """The same object until rows are added."""
        try:
            status = (self._folder / "keys").stat()
            version: object = status.st_size, status.st_mtime_ns
        except FileNotFoundError:
            version = None
        known = self._rows
        if known is None or known[0] != version:
            known = self._rows = version, Rows(self._folder, self.schema)
        return known[1]

    def append(self, contents: Sequence[int], rows: Sequence[Row]) -> None:
        """Only the process that holds the indexing lock may write."""
        self._folder.mkdir(parents=True, exist_ok=True)
        first = len(Rows(self._folder, self.schema))
        with (self._folder / "keys").open("ab") as keys:
            keys.truncate(first * 8)
            for column in self.schema.columns:
                values = np.stack([row[column.name] for row in rows])
                self._write(column, first, values.astype(column.dtype, "C"))
            keys.write(np.array(contents, "<i8").tobytes())

    def remove_outdated(self) -> None:
        """Deletes what other models or heads made under this table's name."""
        for folder in self._folder.parent.glob(f"{self.schema.name}.*"):
            if folder != self._folder:
                shutil.rmtree(folder, ignore_errors=True)

    def _write(self, column: Column, first: int, values: Array) -> None:
        # Plain writes, because a full disk kills a process that writes through a mapping.
        for segment in segments(first + len(values)):
            if segment.stop <= first:
                continue
            start = max(first, segment.start)
            part, offset = values[start - first : segment.stop - first], start - segment.start
            path = _path(self._folder, column, segment)
            if not _is_whole(self._folder, column, segment):
                with path.open("ab") as empty:
                    empty.truncate(len(segment) * column.row_bytes)
            with path.open("r+b") as file:
                if column.by_plane:
                    tile = offset // TILE
                    shape = (-(-(offset + len(part)) // TILE) - tile, *column.shape, TILE)
                    file.seek(tile * TILE * column.row_bytes)
                    tiles = np.fromfile(file, column.dtype, prod(shape)).reshape(shape)
                    places = offset % TILE + np.arange(len(part))
                    tiles[places // TILE, ..., places % TILE] = part
                    part, offset = tiles, tile * TILE
                file.seek(offset * column.row_bytes)
                file.write(part.data)
                file.flush()
                os.fsync(file.fileno())


def _path(folder: Path, column: Column, segment: range) -> Path:
    return folder / f"{column.name}-{segment.start}"


def _is_whole(folder: Path, column: Column, segment: range) -> bool:
    path = _path(folder, column, segment)
    return path.exists() and path.stat().st_size == len(segment) * column.row_bytes
