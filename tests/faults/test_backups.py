import os
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import date

import pytest

from ssrdesk.errors import UserError
from ssrdesk.library import Edit, Library, Mark
from ssrdesk.query.model import Query
from ssrdesk.store import backups, soundness
from tests.helpers import by_name, run, write_photo

SECTOR = 512


def everything(library):
    taught = [(each.box, each.preview) for each in library.taught_examples("Blobs")]
    return (
        list(library.photos()),
        library.albums.all(),
        library.searches.all(),
        library.folders(),
        taught,
        library.search(Query(words="story")).matches,
    )


@pytest.fixture
def folder(indexed, photos, tmp_path):
    """A closed library with something of every kind in it, long values too."""
    a = by_name(indexed)["a"].id
    indexed.edit([a], Edit(rating=5, caption="A long story. " * 350, add_tags=("sea",), place=(59.9, 10.7)))
    indexed.albums.add("Best", [a])
    indexed.searches.save("Mine", Query(words="sea " * 300))
    indexed.teach("Blobs", [Mark(photos / "b.jpg")])
    indexed.close()
    return tmp_path / "library"


def zero(path, start):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(bytes(SECTOR))


def page_of(catalog, name):
    with closing(sqlite3.connect(catalog)) as connection:
        [(page,)] = connection.execute("SELECT rootpage FROM sqlite_schema WHERE name = ?", [name])
    return (page - 1) * 4096


def test_no_zeroed_sector_loses_anything_that_was_backed_up(folder, tmp_path):
    with Library(folder) as library:
        expected = everything(library)
    whole, restored = (folder / "catalog.sqlite").read_bytes(), 0
    for start in range(0, len(whole), SECTOR):
        if not any(whole[start : start + SECTOR]):
            continue
        copy = shutil.copytree(folder, tmp_path / str(start), ignore=shutil.ignore_patterns("cache"))
        zero(copy / "catalog.sqlite", start)
        with Library(copy) as library:
            assert everything(library) == expected, start
            restored += bool(library.notices)
            library.searches.save("Mine", Query(words="sea " * 300))  # so that the day's backup is renewed
        (copy / "catalog.sqlite").unlink()
        with Library(copy) as library:
            assert everything(library) == expected, start
        shutil.rmtree(copy)
    assert restored > 50


@pytest.mark.parametrize("table", ["items", "files", "albums_by_item", "items_by_date"])
def test_damage_while_the_library_is_open_never_replaces_the_backup(folder, table):
    [backup] = backups.backups(folder / "catalog.sqlite")
    sound = backup.read_bytes()
    start = page_of(folder / "catalog.sqlite", table)
    with Library(folder) as library:
        library.searches.save("Later", Query(words="later"))
        zero(folder / "catalog.sqlite", start + 4096 - SECTOR)
    assert backup.read_bytes() == sound
    with Library(folder) as library:
        assert "restored" in library.notices[0]
        assert (by_name(library)["a"].rating, "Later" in dict(library.searches.all())) == (5, True)


def test_what_was_done_since_the_backup_is_kept_where_it_can_be_read(folder, photos, monkeypatch):
    monkeypatch.setattr(backups, "FREE_MEGABYTES", -10)  # as for a large catalog
    write_photo(photos / "new.jpg", 9)
    with Library(folder) as library:
        library.indexer().run()
        later = [by_name(library)[name].id for name in ("b", "new")]
        library.edit(later, Edit(rating=3))
        library.albums.add("Later", later)
    zero(folder / "catalog.sqlite", page_of(folder / "catalog.sqlite", "items_by_date"))
    with Library(folder) as library:
        assert "were kept" in library.notices[0]
        library.indexer().run()
        kept = {name: (photo.state, photo.rating, photo.albums) for name, photo in by_name(library).items()}
        assert kept["b"] == kept["new"] == ("ok", 3, ("Later",))


def test_a_large_catalog_is_looked_through_only_when_something_else_has_touched_it(folder, monkeypatch):
    checks, is_sound = [], soundness.is_sound
    monkeypatch.setattr(soundness, "ALWAYS_CHECKED_BYTES", 0)
    monkeypatch.setattr(soundness, "is_sound", lambda path: checks.append(path) or is_sound(path))
    start = page_of(folder / "catalog.sqlite", "album_items")
    for _ in range(2):
        with Library(folder) as library:
            library.albums.add(f"Album {len(library.albums.all())}")
            with Library(folder) as another:
                another.albums.add("Both")
    assert checks == []
    status = (folder / "catalog.sqlite").stat()
    zero(folder / "catalog.sqlite", start + 4096 - SECTOR)
    os.utime(folder / "catalog.sqlite", ns=(status.st_atime_ns, status.st_mtime_ns))
    with Library(folder) as library:
        assert (len(library.notices), by_name(library)["a"].albums) == (1, ("Best",))


def test_a_library_whose_catalog_was_restored_under_it_refuses_to_write(folder):
    with Library(folder) as library:
        zero(folder / "catalog.sqlite", 0)
        assert "restored" in run(folder, "list").stderr
        with pytest.raises(UserError, match="Start ssrdesk again"):
            library.albums.add("Would be lost")


@pytest.mark.parametrize("ahead", ["its name", "its time", "both"])
def test_a_backup_from_the_future_stops_no_others_and_is_not_taken_for_the_newest(folder, ahead):
    [backup] = backups.backups(folder / "catalog.sqlite")
    if ahead != "its time":
        backup = backup.rename(backup.with_name("catalog-2099-01-01.sqlite"))
    if ahead != "its name":
        os.utime(backup, (0, time.time() + 10**8))
    with Library(folder) as library:
        library.albums.add("Later")
    assert backups.backups(folder / "catalog.sqlite")[0].name == f"catalog-{date.today()}.sqlite"
    (folder / "catalog.sqlite").unlink()
    with Library(folder) as library:
        assert ("Later", 0) in library.albums.all()
