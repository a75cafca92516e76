"""Catalogs and backups of format 1, which release 0.1.0 wrote."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ssrdesk.library import Library
from ssrdesk.store.soundness import is_sound
from tests.faults.test_backups import SECTOR, page_of, zero
from tests.helpers import by_name

FIXTURE = Path(__file__).parents[1] / "store/fixtures/catalog-1.sqlite"
LATER = """
    UPDATE photos SET by_user = '{"rating": 4, "rotation": 180}', rating = 4, rotation = 180
        WHERE path = CAST('b.jpg' AS BLOB);
    INSERT INTO albums (name) VALUES ('Later');
    INSERT INTO album_photos SELECT last_insert_rowid(), id FROM photos WHERE rating = 4;
"""


def ask(catalog, sql):
    with closing(sqlite3.connect(catalog)) as connection:
        return connection.execute(sql).fetchall()


def change(catalog, script):
    with closing(sqlite3.connect(catalog)) as connection:
        connection.executescript(script)


@pytest.fixture
def catalog(tmp_path):
    """With a backup, and changes that were made after it."""
    (tmp_path / "old/backups").mkdir(parents=True)
    shutil.copy(FIXTURE, tmp_path / "old/backups/catalog-2020-01-01.sqlite")
    change(path := shutil.copy(FIXTURE, tmp_path / "old/catalog.sqlite"), LATER)
    return path


@pytest.mark.parametrize("has_backup", [True, False])
def test_what_was_done_since_the_backup_is_kept(catalog, has_backup):
    if not has_backup:
        shutil.rmtree(catalog.with_name("backups"))
    zero(catalog, page_of(catalog, "photos_by_town"))
    with Library(catalog.parent) as library:
        assert ("were kept" if has_backup else "carried over") in library.notices[0]
        a, b = by_name(library)["a"], by_name(library)["b"]
        assert (a.rating, a.rotation, b.rating, b.rotation, "Later" in b.albums) == (5, 90, 4, 180, True)
        assert library.excluded_folders() == [Path("/photos/private")]
        assert len(library.taught_examples("Blobs")) == 2
    if has_backup:
        assert ask(catalog.parent / "backups/format-1.sqlite", "PRAGMA user_version") == [(1,)]


def test_the_photos_beyond_a_lost_page_are_kept(catalog):
    change(
        catalog,
        """WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 300)
        INSERT INTO photos (root_id, path, size, mtime_ns, sidecar_ns, taken, by_user)
        SELECT 1, CAST('new-' || n || '.jpg' AS BLOB), 1, 1, 0, 1, '{"rating": 1}' FROM numbers""",
    )
    zero(catalog, catalog.read_bytes().index(b"new-150.jpg") // 4096 * 4096)
    with Library(catalog.parent) as library:
        assert by_name(library)["new-1"].rating == by_name(library)["new-300"].rating == 1


def test_no_zeroed_sector_loses_what_was_backed_up(catalog, tmp_path):
    whole = catalog.read_bytes()
    for start in range(0, len(whole), SECTOR):
        if any(whole[start : start + SECTOR]):
            copy = shutil.copytree(catalog.parent, tmp_path / "copy")
            zero(copy / catalog.name, start)
            with Library(copy) as library:
                a = by_name(library)["a"]
                assert (a.rating, a.rotation, a.albums) == (5, 90, ("Best",)), start
            shutil.rmtree(copy)


@pytest.mark.parametrize("folder", ["/photos", "/photos/trip"])
def test_forgetting_a_folder_leaves_the_backups_in_their_format(catalog, folder):
    with Library(catalog.parent) as library:
        (library.remove_folder if folder == "/photos" else library.exclude_folder)(Path(folder))
        library.forget_folder(Path(folder))
    for name in ("format-1.sqlite", "catalog-2020-01-01.sqlite"):
        backup = catalog.parent / "backups" / name
        assert is_sound(backup) and ask(backup, "PRAGMA user_version") == [(1,)]
        assert b"trip/" not in backup.read_bytes()
        assert (
            (b"a.jpg" in backup.read_bytes()) == (b"/photos" in backup.read_bytes()) == (folder != "/photos")
        )
