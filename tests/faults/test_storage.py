"""Disks that are full or read-only, and files that are damaged."""

import ctypes
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from datetime import date

import pytest

from ssrdesk.errors import UserError
from ssrdesk.library import Edit, Library
from ssrdesk.query.model import Query
from ssrdesk.store import backups
from tests.helpers import by_name, run, scores, write_photo

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="sets limits in a way that only Linux has")


@pytest.fixture
def folder(indexed, tmp_path):
    """A closed library in which one photo has five stars."""
    indexed.edit([by_name(indexed)["a"].id], Edit(rating=5))
    indexed.close()
    return tmp_path / "library"


@pytest.fixture
def expected(indexed):
    return scores(indexed)


def assert_clear_message(done):
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert "cannot be used" in done.stderr


def assert_recovers(folder, expected):
    with Library(folder) as library:
        assert scores(library).items() & expected.items() == {
            i for i in scores(library).items() if i[0] in expected
        }
        library.indexer().run()
        assert scores(library).items() >= expected.items()
        assert by_name(library)["a"].rating == 5
        assert all(library.preview(photo.id) for photo in library.photos())


@on_linux
@pytest.mark.parametrize("room", [0, 40_000, 300_000])
def test_a_full_disk(expected, folder, photos, room):
    import resource

    write_photo(photos / "new.jpg", 8)
    limit = resource.RLIMIT_FSIZE, (room, room)
    assert_clear_message(run(folder, "index", preexec_fn=lambda: resource.setrlimit(*limit)))
    assert_recovers(folder, expected)


@on_linux
def test_a_read_only_cache(expected, folder, photos):
    def heed_permissions_even_as_root():
        drop_capability, override_permissions = 24, 1
        ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)

    write_photo(photos / "new.jpg", 8)
    modes = {path: path.stat().st_mode for path in [folder / "cache", *(folder / "cache").rglob("*")]}
    for path, mode in modes.items():
        path.chmod(mode & 0o555)
    assert_clear_message(run(folder, "index", preexec_fn=heed_permissions_even_as_root))
    for path, mode in modes.items():
        path.chmod(mode)
    assert_recovers(folder, expected)


@pytest.mark.parametrize(
    "pattern", ["previews.sqlite", "index/*/keys", "index/*/shares*-0", "index/*/vector*-0"]
)
@pytest.mark.parametrize("kept", [0, 0.6])
def test_a_truncated_cache_file(expected, folder, pattern, kept):
    [path] = (folder / "cache").glob(pattern)
    os.truncate(path, int(path.stat().st_size * kept))
    assert_recovers(folder, expected)


@pytest.mark.parametrize(
    "name", ["keys", "codes*-sums", "shares*-0", "blocks*-0", "prominence*-0", "vector*-0", "codes*-0"]
)
@pytest.mark.parametrize("length", [512, None])
def test_a_zeroed_index_file_is_noticed_and_rebuilt(expected, indexed, folder, photos, name, length):
    like = Query(like=(photos / "a.jpg",))
    before = indexed.search(like).scores.tolist()
    [path] = (folder / "cache/index").glob(f"*/{name}")
    data = path.read_bytes()
    start = (len(data) - len(data.lstrip(b"\0"))) // 512 * 512
    with path.open("r+b") as file:
        file.seek(start)
        file.write(bytes(len(data[start:][:length])))
    with Library(folder) as library:
        assert scores(library).items() <= expected.items()
        assert library.indexer().run().indexed >= 1
        assert (scores(library), library.search(like).scores.tolist()) == (expected, before)


def test_a_cache_deleted_while_the_library_is_open(expected, indexed, tmp_path):
    shutil.rmtree(tmp_path / "library/cache")
    assert indexed.indexer().run().indexed == 3
    assert scores(indexed) == expected
    assert (tmp_path / "library/cache/previews.sqlite").exists()


def garble(path, start):
    data = path.read_bytes()
    path.write_bytes(data[:start] + b"\xab" * (len(data) - start))


@pytest.mark.parametrize(
    "damage",
    [lambda path: garble(path, 0), lambda path: garble(path, 8192), lambda path: os.truncate(path, 5000)],
    ids=["header", "pages", "truncated"],
)
def test_a_damaged_catalog_is_kept_aside_and_restored(expected, folder, damage):
    damage(folder / "catalog.sqlite")
    damaged = (folder / "catalog.sqlite").read_bytes()
    assert f"restored from the backup of {date.today()}" in run(folder, "list").stderr
    assert [path.read_bytes() for path in folder.glob("catalog-damaged-*.sqlite")] == [damaged]
    assert_recovers(folder, expected)


@pytest.mark.parametrize("lose", [os.unlink, lambda path: os.truncate(path, 0)])
def test_a_lost_catalog_comes_back_from_the_newest_sound_backup(expected, folder, lose):
    (folder / "backups/catalog-9999-01-01.sqlite").write_text("damaged as well")
    lose(folder / "catalog.sqlite")
    assert_recovers(folder, expected)


def test_a_week_of_backups_is_kept(folder):
    for day in range(10, 20):
        shutil.copy(
            backups.backups(folder / "catalog.sqlite")[0], folder / f"backups/catalog-2001-01-{day}.sqlite"
        )
    with Library(folder) as library:
        library.albums.add("New")
    kept = backups.backups(folder / "catalog.sqlite")
    assert (len(kept), kept[0].name) == (7, f"catalog-{date.today()}.sqlite")
    assert os.name != "posix" or not kept[0].stat().st_mode & 0o077


def test_a_catalog_from_a_newer_version_is_refused_untouched(folder):
    with closing(sqlite3.connect(folder / "catalog.sqlite")) as catalog:
        catalog.execute("PRAGMA user_version = 999")
    before = (folder / "catalog.sqlite").read_bytes()
    with pytest.raises(UserError, match="newer ssrdesk"):
        Library(folder)
    assert (folder / "catalog.sqlite").read_bytes() == before
