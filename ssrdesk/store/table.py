"""Adds rows to a pass's index arrays, checks them, and takes them out. rows.py has the format.

Only the process that holds the indexing lock may write.
"""

import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from ssrdesk.arrays import Array, is_among
from ssrdesk.store.derived import remove_derived_from
from ssrdesk.store.row_writing import ROWS_AT_ONCE, erase_tail, write_numbers, write_values
from ssrdesk.store.rows import (
    NO_FRAME,
    NO_VALUE,
    NUMBERING,
    TILE,
    UNCHECKED,
    Column,
    Row,
    Rows,
    Schema,
    checksums,
    column_path,
    read_numbers,
    segments,
    short_hash,
    sums_path,
)


class Table:
    def __init__(self, index_folder: Path, schema: Schema) -> None:
        self.schema = schema
        self.folder = index_folder / schema.name
        self._rows: tuple[object, Rows] | None = None
        if not self.folder.exists():
            with suppress(OSError):  # another process is at it, or it is made again
                self._adopt_first_layout()

    def rows(self) -> Rows:
        """The same object until the table changes."""
        try:
            status = (self.folder / "keys").stat()
            version: object = status.st_size, status.st_mtime_ns
        except FileNotFoundError:
            version = None
        known = self._rows
        if known is None or known[0] != version:
            known = self._rows = version, Rows(self.folder, self.schema).without_signs_of_damage()
        return known[1]

    def put(self, records: Mapping[int, Sequence[Row]]) -> None:
        """By frame key. A frame that has a row already gets only the columns that it lacks."""
        self.folder.mkdir(parents=True, exist_ok=True)
        stored = Rows(self.folder, self.schema)
        known = np.flatnonzero(np.isin(stored.keys, list(records)))
        if self.schema.any_number:  # there may be another number of them now
            self._write_keys(known, NO_FRAME)
            known, new = known[:0], [(key, row) for key in records for row in self._numbered(records[key])]
        else:
            has_row = set(stored.keys[known].tolist())
            new = [(key, rows[0]) for key, rows in records.items() if key not in has_row]
        added = np.arange(len(stored), len(stored) + len(new))
        for column in self.schema.stored_columns:
            lacking = known[stored.sums[column.name][known] == NO_VALUE]
            keyed = [(key, records[key][0]) for key in stored.keys[lacking].tolist()] + new
            if keyed:
                keys, values = (
                    np.array([key for key, _ in keyed]),
                    np.stack([row[column.name] for _, row in keyed]),
                )
                values = values.astype(column.dtype)
                self._write(column, np.concatenate([lacking, added]), values, checksums(keys, values))
        self._write_keys(added, np.array([key for key, _ in new], np.int64))

    def check(self) -> None:
        """Strikes out the values that are damaged, so that they are made again. All of a small table is
        checked; of a large one, whatever shows a sign of damage and one stretch picked at random."""
        stored, has_written = Rows(self.folder, self.schema), False
        if not len(stored):
            return
        start = int(np.random.default_rng().choice(np.arange(0, len(stored), ROWS_AT_ONCE)))
        for name, column in stored.columns.items():
            has_written |= self._give_checksums(stored, column)
            touched = stored.touched_segments(name)
            suspect = [
                each
                for each in segments(len(stored))
                if each in touched or len(stored.damaged(name, each[:1]))
            ]
            stretches = [range(start, start + ROWS_AT_ONCE), *suspect]
            damaged = np.unique(np.concatenate([stored.damaged(name, each) for each in stretches]))
            if len(damaged) or touched:
                write_numbers(sums_path(self.folder, column), "<u4", damaged, NO_VALUE)
                has_written = True
        if has_written:
            self._mark_written()

    def keep_only(self, keys: Array) -> None:
        """Erases all other rows, and moves the last ones into the gaps."""
        self.remove_outdated()
        stored = Rows(self.folder, self.schema)
        is_kept = np.zeros(len(stored), bool)
        is_kept[stored.without_repeats(np.flatnonzero(is_among(stored.keys, keys)))] = True
        if is_kept.all():
            return
        count, leaving = int(is_kept.sum()), np.flatnonzero(~is_kept)
        holes, movers = leaving[leaving < count], count + np.flatnonzero(is_kept[count:])
        self._write_keys(holes, NO_FRAME)
        remove_derived_from(self.folder, np.concatenate([leaving, movers]))
        for start in range(0, len(holes), ROWS_AT_ONCE):
            targets, sources = holes[start : start + ROWS_AT_ONCE], movers[start : start + ROWS_AT_ONCE]
            for name, column in stored.columns.items():
                self._write(column, targets, stored.take(name, sources), stored.sums[name][sources])
            self._write_keys(targets, stored.keys[sources])
        before = len(stored)
        del stored  # Windows cannot delete a mapped file
        os.truncate(self.folder / "keys", 8 * count)
        for column in self.schema.stored_columns:
            write_numbers(sums_path(self.folder, column), "<u4", np.arange(count, before), NO_VALUE)
            erase_tail(self.folder, column, range(count, before))
        self._mark_written()

    def remove_outdated(self) -> None:
        """Deletes what other models or heads made under this table's name."""
        current = {column.file_name for column in self.schema.stored_columns}
        for path in self.folder.glob("*.*-*"):
            if path.name.rpartition("-")[0] not in current:
                with suppress(OSError):
                    path.unlink()
        for folder in self.folder.parent.glob(f"{self.schema.name}.*"):
            shutil.rmtree(folder, ignore_errors=True)

    def _numbered(self, records: Sequence[Row]) -> list[Row]:
        blank = {column.name: np.zeros(column.shape, column.dtype) for column in self.schema.columns}
        return [
            {**record, NUMBERING.name: np.array([number, len(records)])}
            for number, record in enumerate(records or [blank])
        ]

    def _write(self, column: Column, rows: Array, values: Array, sums: Array) -> None:
        write_values(self.folder, column, rows, values)
        write_numbers(sums_path(self.folder, column), "<u4", rows, sums)

    def _write_keys(self, rows: Array, keys: Array | int) -> None:
        write_numbers(self.folder / "keys", "<i8", rows, keys)
        self._rows = None

    def _mark_written(self) -> None:
        self._write_keys(np.arange(0), NO_FRAME)

    def _give_checksums(self, stored: Rows, column: Column) -> bool:
        """To the rows of the first layout, which had none. Returns whether there were any."""
        unchecked, sums = np.flatnonzero(stored.sums[column.name] == UNCHECKED), []
        for start in range(0, len(unchecked), TILE):
            rows = unchecked[start : start + TILE]
            values = stored.take(column.name, rows)
            sums.append(checksums(stored.keys[rows], values) * values.any())  # all zeros can only be damage
        if sums:
            write_numbers(sums_path(self.folder, column), "<u4", unchecked, np.concatenate(sums))
        return bool(sums)

    def _adopt_first_layout(self) -> None:
        """Release 0.1.0 named the folder for all the columns together."""
        old = self.folder.with_name(f"{self.schema.name}.{short_hash(self.schema.columns)}")
        count = len(read_numbers(old / "keys", "<i8"))
        for column in self.schema.columns if count else ():
            for segment in segments(count):
                with suppress(FileNotFoundError):
                    (old / f"{column.name}-{segment.start}").rename(column_path(old, column, segment))
            write_numbers(sums_path(old, column), "<u4", np.arange(count), UNCHECKED)
        if count:
            (old / "keys").touch()
            old.rename(self.folder)
