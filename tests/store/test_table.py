import contextlib
import itertools
import os
import sys
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from ssrdesk.store.rows import TILE, Column, Schema, segments
from ssrdesk.store.table import Table

SCHEMA = Schema(
    "test", (Column("planes", (2, 3), "u1", "v1", by_plane=True), Column("vector", (4,), "<f4", "v1"))
)
COUNT = 4 * TILE + 7
PLANES = np.random.default_rng(0).integers(0, 256, (COUNT, 2, 3), np.uint8)
VECTORS = np.random.default_rng(1).random((COUNT, 4), np.float32)


def append(table, start, stop):
    table.append(
        range(start, stop), [{"planes": PLANES[i], "vector": VECTORS[i]} for i in range(start, stop)]
    )


def assert_holds_first(table, count):
    rows = table.rows()
    assert_array_equal(rows.keys, np.arange(count))
    assert_array_equal(rows.compute("planes", lambda planes: planes[:, 1, 2]), PLANES[:count, 1, 2])
    assert_array_equal(rows.compute("vector", lambda vectors: vectors[:, 3]), VECTORS[:count, 3])
    some = np.arange(count)[::-37]
    assert_array_equal(rows.take("planes", some), PLANES[some])
    assert_array_equal(rows.take("vector", some), VECTORS[some])


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path, SCHEMA)


def test_segments_tile_the_rows():
    found = list(segments(1_000_000))
    assert [segment.start for segment in found] == [0] + [segment.stop for segment in found[:-1]]
    assert found[-1].start < 1_000_000 <= found[-1].stop


def test_rows_added_in_pieces_across_tiles_and_segments(table):
    assert len(table.rows()) == 0
    stops = [1, TILE - 1, TILE, 3 * TILE + 5, COUNT]
    for start, stop in zip([0, *stops], stops, strict=False):
        append(table, start, stop)
        assert_holds_first(table, stop)


def test_rows_stay_as_they_were_while_more_are_added(table):
    append(table, 0, 10)
    before = table.rows()
    append(table, 10, 20)
    assert len(before.compute("planes", lambda planes: planes[:, 0, 0])) == 10


def test_a_write_that_was_cut_off_does_not_count(table):
    append(table, 0, 20)
    with (table.rows().folder / "keys").open("r+b") as keys:
        keys.truncate(10 * 8 + 3)
    assert_holds_first(table, 10)
    append(table, 10, 30)
    assert_holds_first(table, 30)


def test_rows_in_a_truncated_file_are_made_again(tmp_path, table):
    append(table, 0, COUNT)
    (table.rows().folder / f"vector-{TILE}").write_bytes(b"cut")
    reopened = Table(tmp_path, SCHEMA)
    assert_holds_first(reopened, TILE)
    append(reopened, TILE, COUNT)
    assert_holds_first(reopened, COUNT)


def test_rows_under_another_stamp_are_never_read(tmp_path, table):
    append(table, 0, 5)
    newer = Table(
        tmp_path, replace(SCHEMA, columns=(replace(SCHEMA.columns[0], stamp="v2"), SCHEMA.columns[1]))
    )
    assert len(newer.rows()) == 0
    newer.remove_outdated()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("share", [0, 0.01, 0.5, 0.99])
def test_rows_are_taken_out_without_a_trace(table, share):
    append(table, 1, COUNT)
    kept = 1 + np.flatnonzero(np.random.default_rng(2).random(COUNT - 1) < share)
    table.keep_only(kept)
    table.check()
    rows = table.rows()
    assert sorted(rows.keys) == kept.tolist()
    assert_array_equal(rows.take("planes", np.arange(len(rows))), PLANES[rows.keys])
    assert_array_equal(rows.take("vector", np.arange(len(rows))), VECTORS[rows.keys])
    stored = b"".join(path.read_bytes() for path in table.folder.iterdir())
    assert {key for key in range(1, COUNT) if VECTORS[key].tobytes() in stored} == set(kept)


def test_taking_rows_out_can_be_cut_off_anywhere(tmp_path, monkeypatch):
    kept, sync = np.arange(1, COUNT)[::3], os.fsync
    for stop in range(14):
        table, syncs = Table(tmp_path / str(stop), SCHEMA), itertools.count(-stop)
        append(table, 1, COUNT)
        with monkeypatch.context() as patch, contextlib.suppress(SystemExit):
            patch.setattr(os, "fsync", lambda file, syncs=syncs: sync(file) if next(syncs) else sys.exit())
            table.keep_only(kept)
        rows = Table(tmp_path / str(stop), SCHEMA).rows()
        counted = np.flatnonzero(rows.keys)
        assert set(kept) <= set(rows.keys)
        assert_array_equal(rows.take("vector", counted), VECTORS[rows.keys[counted]])
        table.keep_only(kept)
        assert sorted(table.rows().keys) == kept.tolist()
