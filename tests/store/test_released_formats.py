"""Each fixture is a catalog as a release wrote it, all of one content. Never regenerate one: add another."""

import io
import itertools
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tarfile
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from ssrdesk.errors import UserError
from ssrdesk.library import Library
from ssrdesk.query.expression import parse_layout
from ssrdesk.query.model import Box, Filters, Query
from ssrdesk.store.schema import MIGRATIONS
from tests.helpers import by_name, matching, names, retouch, run, stems, write_photo
from tests.photos.samples import dng, xmp

FIXTURES = Path(__file__).with_name("fixtures")
RELEASED = {1: "9a0e8f3"}  # a commit that writes each format


@pytest.mark.parametrize("version", RELEASED)
def test_a_catalog_of_each_format_opens_whole(version, tmp_path, photos):
    shutil.copy(FIXTURES / f"catalog-{version}.sqlite", tmp_path / "catalog.sqlite")
    with Library(tmp_path) as library:
        assert (library.notices, library.folders()) == ([], [Path("/photos")])
        assert library.excluded_folders() == [Path("/photos/private")]
        known = by_name(library)
        states = {name: photo.state for name, photo in known.items()}
        assert states == {"a": "ok", "b": "ok", "c": "ok", "gone": "missing", "broken": "failed"}
        a = known["a"]
        assert (a.rating, a.favourite, a.caption, a.tags) == (5, True, "Zoë’s <b>day</b>", ("sea", "東京"))
        assert (a.taken, a.town, a.rotation, a.width) == (datetime(1999, 12, 31, 23, 59), "Oslo", 90, 64)
        assert (known["gone"].rating, library.albums.all()) == (2, [("Best", 2)])
        marks = [(example.box, example.right) for example in library.taught_examples("Blobs")]
        assert marks == [(Box(0.1, 0.2, 0.8, 0.9), True), (Box(0, 0, 1, 1), False)]
        saved = Query(
            parse_layout("Blobs@left and not People"), words="sea", filters=Filters(rating=3, album="Best")
        )
        assert dict(library.searches.all())["Mine"] == saved

        library.add_folder(photos)  # the same files, found elsewhere
        assert library.indexer().run().indexed == 3
        assert "b" in matching(library, "Blobs")
        assert (names(library, library.search(saved).ids), by_name(library)["a"].id) == (["a"], a.id)


@pytest.fixture(scope="module", params=RELEASED.values())
def release(request, tmp_path_factory):
    """Runs that release's own command line."""
    folder, checkout = tmp_path_factory.mktemp("release"), Path(__file__).parents[2]
    archive = subprocess.run(
        ["git", "archive", request.param, "ssrdesk", "resources"], cwd=checkout, capture_output=True
    )
    if archive.returncode:
        pytest.skip("this checkout lacks the release's commit")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    (folder / "resources").rename(folder / "ssrdesk/resources")
    return lambda *arguments: run(*arguments, cwd=folder, check=True).stdout


@pytest.fixture
def old_library(release, tmp_path, photos):
    folder = tmp_path / "library"
    (photos / "b.xmp").write_bytes(xmp('xap:Rating="2"'))
    write_photo(photos / "gone.jpg", 4)
    (photos / "broken.jpg").write_text("not a photo")
    (photos / "trip/raw.dng").write_bytes(dng())
    release(folder, "index", photos)
    release(folder, "set", photos / "a.jpg", "--rating", 5, "--tag", "sea", "--album", "Best", "--rotate", 90)
    release(
        folder, "set", photos / "gone.jpg", photos / "trip/raw.dng", "--caption", "Zoë", "--place", "Oslo"
    )
    (photos / "gone.jpg").rename(tmp_path / "gone.jpg")
    release(folder, "index")
    assert format_of(folder / "catalog.sqlite") == 1
    return folder


def format_of(catalog):
    with closing(sqlite3.connect(catalog)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def listed(lines):
    return [
        {name: value for name, value in json.loads(line).items() if name != "files"}
        for line in lines.splitlines()
    ]


def test_a_library_of_each_release_opens_whole_and_no_original_is_opened(release, old_library, tmp_path):
    search = "search", "--layout", "Sky", "--top", 9, "--json"
    before = listed(release(old_library, "list", "--json")), release(old_library, *search)
    hook = "lambda e, a: e == 'open' and str(a[0]).endswith(('.jpg', '.dng')) and os.abort()"
    (tmp_path / "sitecustomize.py").write_text(f"import os, sys\nsys.addaudithook({hook})")
    indexed = run(old_library, "index", env=os.environ | {"PYTHONPATH": str(tmp_path)}, check=True)
    assert "Indexed 4 photos" in indexed.stderr  # from their previews, since the heads have changed
    assert listed(run(old_library, "list", "--json").stdout) == before[0]
    assert sorted(stems(run(old_library, *search).stdout)) == sorted(stems(before[1]))

    shutil.copy(old_library / "backups/format-1.sqlite", tmp_path / "catalog.sqlite")
    assert listed(release(tmp_path, "list", "--json")) == before[0]


@pytest.mark.parametrize("cache_is_lost", [False, True])
def test_the_photos_of_a_release_are_recognised_like_any(old_library, photos, tmp_path, cache_is_lost):
    with Library(old_library) as library:
        library.indexer().run()
        if cache_is_lost:
            library.clear_cache()
        before = by_name(library)
        (photos / "a.jpg").rename(tmp_path / "a.jpg")
        write_photo(photos / "a.jpg", 50)
        (tmp_path / "gone.jpg").rename(photos / "back.jpg")
        (photos / "b.xmp").unlink()
        library.indexer().run()
        assert library.photo_at(photos / "a.jpg").rating is None
        assert library.photo_at(photos / "back.jpg").id == before["gone"].id
        assert library.photo_at(photos / "b.jpg").rating is None
        retouch((tmp_path / "a.jpg").replace(photos / "a.jpg"))
        library.indexer().run()
        assert library.photo_at(photos / "a.jpg").id == before["a"].id


def test_accidents_from_before_the_upgrade_are_put_right(release, old_library, photos):
    shutil.copy(photos / "a.jpg", photos / "copy.jpg")
    release(old_library, "index")
    (photos / "a.jpg").unlink()
    release(old_library, "index")
    write_photo(photos / "b.jpg", 50)  # another photo, beside the sidecar of the first
    with Library(old_library) as library:
        library.indexer().run()
        assert [library.photo_at(photos / name).rating for name in ("copy.jpg", "b.jpg")] == [5, None]


def test_a_sidecar_that_a_release_wrote_is_not_the_next_photos(release, old_library, photos):
    release(old_library, "set", photos / "a.jpg", "--write-xmp")
    write_photo(photos / "a.jpg", 50)
    with Library(old_library) as library:
        library.indexer().run()
        assert library.photo_at(photos / "a.jpg").rating is None


KILLED_AT_A_STATEMENT = """
import itertools, os, sqlite3, sys
from ssrdesk.library import Library
connect, counter = sqlite3.connect, itertools.count()
def traced(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.set_trace_callback(lambda _: next(counter) == int(sys.argv[2]) and os._exit(9))
    return connection
sqlite3.connect = traced
Library(sys.argv[1]).close()
"""


def test_a_migration_that_is_killed_anywhere_loses_nothing(tmp_path):
    def state(folder):
        with Library(folder) as library:
            return library.notices, list(library.photos()), library.albums.all()

    def fresh_copy(name):
        (tmp_path / name).mkdir()
        return shutil.copy(FIXTURES / "catalog-1.sqlite", tmp_path / name / "catalog.sqlite").parent

    expected, formats_left = state(fresh_copy("whole")), set()
    for statement in itertools.count(0, 7):
        folder = fresh_copy(str(statement))
        ended = subprocess.run([sys.executable, "-c", KILLED_AT_A_STATEMENT, folder, str(statement)])
        formats_left.add(format_of(folder / "catalog.sqlite"))
        assert state(folder) == expected
        assert format_of(folder / "backups/format-1.sqlite") == 1
        if ended.returncode != 9:
            break
    assert formats_left == {1, len(MIGRATIONS)}


def test_without_room_for_a_backup_nothing_is_migrated(tmp_path):
    shutil.copy(FIXTURES / "catalog-1.sqlite", tmp_path / "catalog.sqlite")
    (tmp_path / "backups").write_text("in the way")
    with pytest.raises(UserError, match="must be backed up"):
        Library(tmp_path)
    assert format_of(tmp_path / "catalog.sqlite") == 1


def test_a_released_index_gains_things_and_colours_with_its_drive_unplugged(release, tmp_path, sample_folder):
    drive, folder = shutil.copytree(sample_folder, tmp_path / "drive"), tmp_path / "library"
    release(folder, "index", drive)
    drive.rename(tmp_path / "unplugged")
    with Library(folder) as library:
        assert library.indexer().run().offline
        assert {photo.state for photo in library.photos()} == {"offline"}
        assert matching(library, "1 orange People") == {"astronaut"}
        assert "coffee" in matching(library, "Cup@0.28,0.05,0.7,0.75", fit=True)
