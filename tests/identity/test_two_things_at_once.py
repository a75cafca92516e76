"""A photo is edited and moved between two scans, or over several."""

import shutil

import pytest
from PIL import ImageEnhance
from PIL.ExifTags import Base

from ssrdesk.library import Edit
from tests.identity.pictures import form, save, scene
from tests.photos.samples import exif

NOON, LATER = "2020:05:05 12:00:01", "2021:06:06 09:30:00"


def brighter(image):
    return ImageEnhance.Brightness(image).enhance(1.15)


@pytest.mark.parametrize("cache_is_lost", [False, True])
def test_a_form_is_filed_away_and_the_next_scan_takes_its_name(shelf, cache_is_lost):
    scan = save(shelf / "scan.png", form(1))
    shelf.star("scan.png")
    if cache_is_lost:
        shelf.library.clear_cache()
    scan.rename(shelf / "january.png")
    save(scan, form(2))
    assert shelf.starred() == {"january.png"}


@pytest.mark.parametrize("name", ["scan.png", "february/scan.png"])
def test_a_form_that_is_filled_in_otherwise_is_another_photo(shelf, name):
    scan = save(shelf / "scan.png", form(1))
    shelf.star("scan.png")
    scan.unlink()
    save(shelf / name, form(2))
    assert shelf.starred() == set()


def test_a_cropped_form_is_the_same_photo(shelf):
    scan = save(shelf / "scan.png", form(1))
    shelf.star("scan.png")
    save(scan, form(1).crop((40, 50, 800, 1000)))
    assert shelf.starred() == {"scan.png"}


def test_many_undated_photos_of_one_size_are_edited_and_renamed(shelf):
    for number in range(30):
        save(shelf / f"scan{number}.jpg", scene(number))
    for name, photo in shelf.shown().items():
        shelf.library.edit([photo.id], Edit(caption=name))
    for number in range(30):
        (shelf / f"scan{number}.jpg").unlink()
        save(shelf / f"holiday{number}.jpg", brighter(scene(number)))
    captions = {name: photo.caption for name, photo in shelf.shown().items()}
    assert captions == {f"holiday{number}.jpg": f"scan{number}.jpg" for number in range(30)}


@pytest.mark.parametrize("taken", [None, NOON])
def test_taken_out_edited_and_put_back_elsewhere(shelf, taken):
    save(shelf / "a.jpg", scene(1), taken)
    shelf.star("a.jpg")
    (shelf / "a.jpg").unlink()
    save(shelf / "other/a.jpg", scene(2), taken)
    assert shelf.starred() == set()
    save(shelf / "done/a.jpg", brighter(scene(1)), taken)
    assert shelf.starred() == {"done/a.jpg"}


@pytest.mark.parametrize("edit", ["a.jpg", "a.png"])
def test_the_edit_is_saved_after_a_scan_has_seen_the_original_set_aside(shelf, edit):
    save(shelf / "a.jpg", scene(1))
    shelf.star("a.jpg")
    (shelf / "Originals").mkdir()
    (shelf / "a.jpg").rename(shelf / "Originals/a.jpg")
    shelf.index()
    save(shelf / edit, brighter(scene(1)))
    save(shelf / "a.webp", scene(2))
    assert shelf.starred() == {edit, "Originals/a.jpg"}


def test_edited_while_its_drive_was_mounted_elsewhere(shelf, tmp_path):
    for number in range(4):
        save(shelf / f"{number}.jpg", scene(number))
    shelf.star("1.jpg")
    elsewhere = shelf.folder.rename(tmp_path / "elsewhere")
    save(elsewhere / "1.jpg", brighter(scene(1)))
    shelf.library.add_folder(elsewhere)
    assert (shelf.starred(), shelf.library.folders()) == ({"elsewhere/1.jpg"}, [elsewhere])


def test_its_date_and_its_orientation_are_corrected_together(shelf):
    save(shelf / "a.jpg", scene(1, (900, 600)), NOON)
    shelf.star("a.jpg")
    tags = exif({Base.Orientation: 6}, {Base.DateTimeOriginal: LATER})
    save(shelf / "a.jpg", scene(1, (900, 600)), exif=tags)
    assert shelf.starred() == {"a.jpg"}


def test_a_mount_point_with_a_file_managers_notes_is_an_unplugged_drive(shelf, tmp_path):
    save(shelf / "a.jpg", scene(1))
    shelf.star("a.jpg")
    shelf.library.add_folder(shutil.copytree(shelf.folder, tmp_path / "backup"))
    shelf.folder.rename(tmp_path / "away")
    shelf.folder.mkdir()
    (shelf / ".DS_Store").touch()
    assert (shelf.starred(), shelf.index().offline) == (set(), [shelf.folder])
