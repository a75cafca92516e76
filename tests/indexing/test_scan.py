import shutil

import pytest

from tests.helpers import ranked, retouch, write_photo


def index(library):
    return library.indexer().run()


def ids(library):
    return {photo.path.name: photo.id for photo in library.photos() if photo.state == "ok"}


def states(library):
    return {photo.path.name: photo.state for photo in library.photos()}


def test_a_second_run_touches_only_what_changed(indexed, photos):
    assert index(indexed).indexed == 0
    write_photo(photos / "new.jpg", 10)
    assert index(indexed).indexed == 1


def test_an_edited_photo_is_indexed_again_and_stays_itself(indexed, photos):
    before = ids(indexed)
    preview = indexed.preview(before["a.jpg"])
    retouch(photos / "a.jpg", lambda image: image.crop((8, 4, 88, 60)))
    assert index(indexed).indexed == 1
    assert ids(indexed) == before
    assert indexed.preview(before["a.jpg"]) != preview
    assert indexed.photo(before["a.jpg"]).width == 80


def test_moved_and_renamed_photos_are_not_indexed_again(indexed, photos):
    before = ids(indexed)
    (photos / "a.jpg").rename(photos / "trip/A.JPG")
    assert index(indexed).indexed == 0
    assert ids(indexed)["A.JPG"] == before["a.jpg"]


def test_photos_that_swap_names_stay_themselves(indexed, photos):
    before = ids(indexed)
    for old, new in [("a.jpg", "x"), ("b.jpg", "a.jpg"), ("x", "b.jpg")]:
        (photos / old).rename(photos / new)
    assert index(indexed).indexed == 0
    assert (ids(indexed)["a.jpg"], ids(indexed)["b.jpg"]) == (before["b.jpg"], before["a.jpg"])


def test_a_copy_is_another_photo(indexed, photos):
    before = ids(indexed)
    shutil.copy2(photos / "b.jpg", photos / "a copy.jpg")
    index(indexed)
    assert ids(indexed).items() > before.items()


def test_a_deleted_photo_is_missing_until_it_comes_back(indexed, photos, tmp_path):
    before = ids(indexed)
    (photos / "a.jpg").rename(tmp_path / "a.jpg")
    index(indexed)
    assert states(indexed)["a.jpg"] == "missing"
    assert "a" not in ranked(indexed, "Sky")
    (tmp_path / "a.jpg").rename(photos / "a.jpg")
    assert index(indexed).indexed == 0
    assert ids(indexed) == before


@pytest.mark.parametrize("leaves_mount_point", [False, True])
def test_an_unplugged_drive_is_offline_and_still_searched(indexed, photos, tmp_path, leaves_mount_point):
    photos.rename(tmp_path / "elsewhere")
    if leaves_mount_point:
        photos.mkdir()
    assert index(indexed).offline == [photos]
    assert set(states(indexed).values()) == {"offline"}
    assert sorted(ranked(indexed, like=(photos / "a.jpg",))) == ["b", "c"]


def test_a_drive_mounted_elsewhere_keeps_its_photos(indexed, photos, tmp_path):
    before = ids(indexed)
    indexed.add_folder(photos.rename(tmp_path / "elsewhere"))
    summary = index(indexed)
    assert (summary.indexed, summary.offline) == (0, [])
    assert ids(indexed) == before
    assert indexed.folders() == [tmp_path / "elsewhere"]


def test_one_root_inside_another_has_each_photo_once(indexed, photos, tmp_path):
    before = ids(indexed)
    indexed.add_folder(photos / "trip")
    indexed.add_folder(tmp_path)  # which holds the library's own cache too
    assert index(indexed).indexed == 0
    assert ids(indexed) == before
    assert len(list(indexed.photos())) == 3


def test_an_incomplete_scan_marks_nothing_as_missing(fresh, photos, tmp_path):
    write_photo(tmp_path / "drive/d.jpg", 12)
    (photos / "link").symlink_to(tmp_path / "drive")
    index(fresh)
    (tmp_path / "drive").rename(tmp_path / "away")
    assert index(fresh).unreadable == [photos / "link"]
    assert states(fresh)["d.jpg"] == "ok"
