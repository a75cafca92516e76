"""What stays of a photo that the user has taken out of the library."""

import sys

import pytest
from PIL.ExifTags import GPS

from ssrdesk.engines.registry import get_engine
from ssrdesk.errors import UserError
from ssrdesk.library import Edit
from ssrdesk.search.snapshot import Snapshot
from tests.helpers import by_name, retouch, run, scores
from tests.identity.pictures import save, scene
from tests.photos.samples import exif

OSLO = {
    GPS.GPSLatitudeRef: "N",
    GPS.GPSLatitude: 59.9171875,
    GPS.GPSLongitudeRef: "E",
    GPS.GPSLongitude: 10.75,
}


def stored(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def row_of(library, photo, engine, column):
    return Snapshot(library._store).indexed(get_engine(engine)).row_with(photo.frame_key)[column].tobytes()


@pytest.fixture
def private(indexed, tmp_path):
    path = save(tmp_path / "secret folder/inner/private.jpg", scene(1), exif=exif(gps=OSLO))
    indexed.add_folder(path.parents[1])
    for engine in ("histogram", "dino"):
        indexed.indexer(engine=engine).run()
    indexed.edit([by_name(indexed)["private"].id], Edit(rating=5, add_tags=("hush-hush",)))
    return by_name(indexed)["private"]


@pytest.mark.parametrize("how", ["trashed", "excluded", "removed"])
def test_its_preview_rows_and_place_leave_at_once_and_its_stars_stay(indexed, private, tmp_path, trash, how):
    if how == "trashed" and sys.platform != "linux":
        pytest.skip("would use the real trash")
    others = {name: score for name, score in scores(indexed).items() if name != "private"}
    traces = [
        indexed.preview(private.id)[-900:-700],
        row_of(indexed, private, "dino", "vector"),
        row_of(indexed, private, "histogram", "colours"),
    ]
    assert private.town == "Oslo" and all(trace in stored(tmp_path / "library/cache") for trace in traces)
    leave, come_back = {
        "trashed": (
            lambda: indexed.trash([private.id]),
            lambda: (trash / "private.jpg").rename(private.path),
        ),
        "excluded": (
            lambda: indexed.exclude_folder(private.path.parent),
            lambda: indexed.exclude_folder(private.path.parent, False),
        ),
        "removed": (
            lambda: indexed.remove_folder(private.path.parents[1]),
            lambda: indexed.add_folder(private.path.parents[1]),
        ),
    }[how]
    leave()
    assert not any(trace in stored(tmp_path / "library/cache") for trace in traces)
    assert (indexed.preview(private.id), indexed.facets().places, scores(indexed)) == (None, {}, others)
    assert not any(photo.latitude or photo.town for photo in indexed.photos())
    assert (
        b"59.917"
        not in "\n".join(map(repr, indexed._store.catalog.database.rows("SELECT facts FROM files"))).encode()
    )
    come_back()
    indexed.indexer().run()
    back = by_name(indexed)["private"]
    assert (back.id, back.rating, back.town, "private" in scores(indexed)) == (private.id, 5, "Oslo", True)


def test_forgetting_a_removed_folder_leaves_no_trace_in_the_library_or_its_backups(
    indexed, private, tmp_path
):
    folder, library_folder = private.path.parents[1], tmp_path / "library"
    indexed.albums.add("Best", [private.id, by_name(indexed)["a"].id])
    with pytest.raises(UserError, match="Remove it first"):
        indexed.forget_folder(folder)
    indexed.close()
    assert run(library_folder, "folders", "--remove", folder).returncode == 0
    assert f"removed\t{folder}" in run(library_folder, "folders").stdout
    assert "1 photo" in run(library_folder, "folders", "--forget", folder).stderr
    assert not any(
        trace in stored(library_folder) for trace in (b"secret folder", b"private.jpg", b"hush-hush")
    )
    assert (private.path.exists(), indexed.removed_folders(), indexed.albums.all()) == (
        True,
        [],
        [("Best", 1)],
    )
    indexed.add_folder(folder)
    indexed.indexer().run()
    assert by_name(indexed)["private"].rating is None


def test_an_excluded_folder_can_be_forgotten_and_stays_excluded(indexed, photos):
    indexed.exclude_folder(photos / "trip")
    assert indexed.forget_folder(photos / "trip") == 1
    indexed.indexer().run()
    assert sorted(by_name(indexed)) == ["a", "b"]


def test_the_rows_and_previews_of_edited_photos_are_reclaimed(indexed, photos):
    for _ in range(3):
        retouch(photos / "a.jpg")
        indexed.edit([by_name(indexed)["b"].id], Edit(turn=90))
        assert indexed.indexer().run().indexed == 2
    store = indexed._store
    assert len(store.table(get_engine("dino").schema).rows()) == len(store.previews.frame_keys()) == 3
