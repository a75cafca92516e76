"""A sidecar speaks for the photo that it was written for, and goes on doing so wherever that photo goes."""

import os
import shutil

import pytest

from tests.identity.pictures import RAW_TAKEN, add_comment, save, scene
from tests.photos.samples import dng, xmp

NOON, LATER = "2020:05:05 12:00:01", "2021:06:06 09:30:00"


def rate(path, stars, more=""):
    path.write_bytes(xmp(f'xap:Rating="{stars}" {more}'))
    return path


def ratings(shelf):
    return {name: photo.rating for name, photo in shelf.shown().items()}


@pytest.fixture
def rated(shelf):
    photo = save(shelf / "a.jpg", scene(1), NOON)
    rate(shelf / "a.xmp", 5)
    shelf.index()
    return photo


@pytest.mark.parametrize("newcomer", ["a.jpg", "a.png"])
@pytest.mark.parametrize("scan_between", [False, True])
def test_one_that_was_left_behind_is_not_the_next_photos(shelf, rated, newcomer, scan_between):
    rated.rename(shelf / "kept.jpg")
    if scan_between:
        shelf.index()
    save(shelf / newcomer, scene(2))
    assert ratings(shelf) == {"kept.jpg": 5, newcomer: None}


def test_renumbering_photos_without_their_sidecars(shelf):
    for number in (1, 2, 3):
        save(shelf / f"{number}.jpg", scene(number))
    rate(shelf / "2.jpg.xmp", 2), rate(shelf / "3.jpg.xmp", 3)
    shelf.index()
    for number in (3, 2, 1):
        (shelf / f"{number}.jpg").rename(shelf / f"{number + 1}.jpg")
    assert ratings(shelf) == {"2.jpg": None, "3.jpg": 2, "4.jpg": 3}
    for number in (3, 2):
        (shelf / f"{number}.jpg.xmp").rename(shelf / f"{number + 1}.jpg.xmp")
    assert ratings(shelf) == {"2.jpg": None, "3.jpg": 2, "4.jpg": 3}
    rate(shelf / "3.jpg.xmp", 1)
    assert ratings(shelf) == {"2.jpg": None, "3.jpg": 1, "4.jpg": 3}


@pytest.mark.parametrize("scan_between", [False, True])
def test_a_raw_files_is_not_that_of_another_shot_of_its_name(shelf, scan_between):
    (shelf / "a.dng").write_bytes(dng())
    rate(shelf / "a.xmp", 5)
    if scan_between:
        shelf.index()
    save(shelf / "a.jpg", scene(2), LATER)
    assert ratings(shelf) == {"a.dng": 5, "a.jpg": None}
    rate(shelf / "a.xmp", 3, 'xap:Label="Red"')
    assert ratings(shelf) == {"a.dng": 3, "a.jpg": None}


def test_writing_leaves_the_raw_files_alone(shelf):
    (shelf / "a.dng").write_bytes(dng())
    before = rate(shelf / "a.xmp", 3, 'xap:Label="Red"').read_bytes()
    save(shelf / "a.jpg", scene(2), LATER)
    assert not shelf.library.write_sidecars([shelf.star("a.jpg")]).failed
    assert ((shelf / "a.xmp").read_bytes(), ratings(shelf)) == (before, {"a.dng": 3, "a.jpg": 5})
    assert b"Red" not in (shelf / "a.jpg.xmp").read_bytes()


def test_a_converted_photo_keeps_it(shelf, rated):
    save(shelf / "a.png", scene(1), NOON)
    rated.unlink()
    assert ratings(shelf) == {"a.png": 5}
    rate(shelf / "a.xmp", 2, 'xap:Label="Red"')
    assert ratings(shelf) == {"a.png": 2}


def test_anothers_is_adopted_only_when_its_contents_change(shelf, rated):
    save(rated, scene(2), LATER)
    assert ratings(shelf) == {"a.jpg": None}
    os.utime(shelf / "a.xmp", (1e9, 1e9))
    assert ratings(shelf) == {"a.jpg": None}
    rate(shelf / "a.xmp", 2)
    assert ratings(shelf) == {"a.jpg": 2}


def test_one_that_was_never_indexed_is_told_by_its_date(shelf):
    save(shelf / "a.jpg", scene(1), NOON)
    shelf.index()
    rate(shelf / "a.xmp", 5, 'exif:DateTimeOriginal="2020-05-05T12:00:01"')
    save(shelf / "a.jpg", scene(2), LATER)
    assert ratings(shelf) == {"a.jpg": None}


def test_what_it_said_outlasts_copy_index_delete(shelf, rated):
    shutil.copy(rated, shelf / "b.jpg")
    assert ratings(shelf) == {"a.jpg": 5, "b.jpg": None}
    rated.unlink()
    assert ratings(shelf) == {"b.jpg": 5}


def test_what_it_said_outlasts_an_edit_with_a_rename(shelf, rated):
    add_comment(rated).rename(shelf / "b.jpg")
    assert ratings(shelf) == {"b.jpg": 5}


def test_what_it_said_outlasts_the_jpeg_of_a_pair(shelf):
    (shelf / "a.dng").write_bytes(dng())
    save(shelf / "a.jpg", scene(1), RAW_TAKEN)
    rate(shelf / "a.jpg.xmp", 4)
    assert ratings(shelf) == {"a.jpg": 4}
    (shelf / "a.jpg").unlink()
    assert ratings(shelf) == {"a.dng": 4}


def test_one_that_was_left_behind_counts_where_a_new_one_is_silent(shelf, rated):
    rated.rename(shelf / "b.jpg")
    shelf.index()
    (shelf / "b.jpg.xmp").write_bytes(xmp('xap:Label="Red"'))
    assert ratings(shelf) == {"b.jpg": 5}
    rate(shelf / "b.jpg.xmp", 2)
    assert ratings(shelf) == {"b.jpg": 2}
    (shelf / "b.jpg.xmp").unlink()
    assert ratings(shelf) == {"b.jpg": None}


def test_an_excluded_photo_loses_the_position_that_its_sidecar_gave(shelf):
    save(shelf / "private/a.jpg", scene(1))
    rate(shelf / "private/a.xmp", 5, 'exif:GPSLatitude="48,51.0N" exif:GPSLongitude="2,21.0E"')
    assert shelf.shown()["private/a.jpg"].latitude == pytest.approx(48.85)
    shelf.library.exclude_folder(shelf / "private")
    assert [photo.latitude for photo in shelf.library.photos()] == [None]
    shelf.library.exclude_folder(shelf / "private", False)
    assert shelf.shown()["private/a.jpg"].latitude == pytest.approx(48.85)


def test_a_folder_that_holds_only_left_behind_sidecars_can_be_forgotten(shelf, rated, tmp_path):
    other = save(tmp_path / "other/b.jpg", scene(2)).parent
    shelf.library.add_folder(other)
    rated.rename(other / "a.jpg")
    shelf.index()
    shelf.library.remove_folder(shelf.folder)
    shelf.library.forget_folder(shelf.folder)
    assert ratings(shelf) == {"other/a.jpg": 5, "other/b.jpg": None}
