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
    table.put({i + 1: [{"planes": PLANES[i], "vector": VECTORS[i]}] for i in range(start, stop)})


def assert_holds_first(table, count):
    rows = table.rows()
    assert_array_equal(rows.reached(), np.arange(count) + 1)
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
    next(table.folder.glob(f"vector.*-{TILE}")).write_bytes(b"cut")
    reopened = Table(tmp_path, SCHEMA)
    assert set(range(1, COUNT + 1)) - set(reopened.rows().reached()) == set(range(TILE + 1, 2 * TILE + 1))
    append(reopened, TILE, 2 * TILE)
    assert_holds_first(reopened, COUNT)


@pytest.mark.parametrize("change", [{"stamp": "v2"}, {"name": "another"}])
def test_a_new_or_changed_column_leaves_the_others_as_they_are(tmp_path, table, change):
    append(table, 0, 5)
    column = replace(SCHEMA.columns[0], **change)
    newer = Table(tmp_path, replace(SCHEMA, columns=(column, SCHEMA.columns[1])))
    newer.remove_outdated()
    assert (len(newer.rows().reached()), len(newer.rows().usable(["vector"]))) == (0, 5)
    assert not list(table.folder.glob(f"{SCHEMA.columns[0].file_name}*"))
    newer.put({key: [{column.name: PLANES[9], "vector": VECTORS[9]}] for key in (2, 7)})
    rows = newer.rows()
    assert rows.reached().tolist() == [2, 7]
    assert_array_equal(rows.take("vector", np.arange(6)), VECTORS[[0, 1, 2, 3, 4, 9]])
    assert_array_equal(rows.take(column.name, rows.usable()), PLANES[[9, 9]])


def test_a_frame_with_any_number_of_records_counts_only_with_all_of_them(tmp_path):
    table = Table(tmp_path, replace(SCHEMA, any_number=True))
    records = {
        key: [{"planes": PLANES[i], "vector": VECTORS[i]} for i in range(key - 1)] for key in (1, 2, 4)
    }
    table.put(records)
    assert set(table.rows().reached()) == {1, 2, 4}
    os.truncate(table.folder / "keys", 8 * 4)
    assert set(table.rows().reached()) == {1, 2}
    table.put({4: records[4]})
    table.keep_only(np.array([1, 4]))
    assert sorted(table.rows().keys) == sorted(table.rows().reached()) == [1, 4, 4, 4]


@pytest.mark.parametrize("share", [0, 0.01, 0.5, 0.99])
def test_rows_are_taken_out_without_a_trace(table, share):
    append(table, 0, COUNT - 1)
    kept = 1 + np.flatnonzero(np.random.default_rng(2).random(COUNT - 1) < share)
    table.keep_only(kept)
    table.check()
    rows = table.rows()
    assert sorted(rows.keys) == kept.tolist()
    assert_array_equal(rows.take("planes", np.arange(len(rows))), PLANES[rows.keys - 1])
    assert_array_equal(rows.take("vector", np.arange(len(rows))), VECTORS[rows.keys - 1])
    stored = b"".join(path.read_bytes() for path in table.folder.iterdir())
    assert {key for key in range(1, COUNT) if VECTORS[key - 1].tobytes() in stored} == set(kept)


def test_taking_rows_out_can_be_cut_off_anywhere(tmp_path, monkeypatch):
    kept, sync = np.arange(1, COUNT)[::3], os.fsync
    for stop in range(18):
        table, syncs = Table(tmp_path / str(stop), SCHEMA), itertools.count(-stop)
        append(table, 0, COUNT - 1)
        with monkeypatch.context() as patch, contextlib.suppress(SystemExit):
            patch.setattr(os, "fsync", lambda file, syncs=syncs: sync(file) if next(syncs) else sys.exit())
            table.keep_only(kept)
        rows = Table(tmp_path / str(stop), SCHEMA).rows()
        counted = rows.usable()
        assert set(kept) <= set(rows.reached())
        assert_array_equal(rows.take("vector", counted), VECTORS[rows.keys[counted] - 1])
        table.keep_only(kept)
        assert sorted(table.rows().keys) == kept.tolist()
