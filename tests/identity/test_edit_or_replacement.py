"""New bytes under a known name."""

import os
import shutil

import pytest
from PIL import Image, ImageDraw, ImageEnhance, ImageOps

from ssrdesk.errors import UserError
from ssrdesk.library import Edit
from tests.helpers import retouch, run
from tests.identity.pictures import add_comment, page, save, scan_with_margins, scene
from tests.photos.samples import xmp

NOON, LATER = "2020:05:05 12:00:01", "2021:06:06 09:30:00"


def with_text(image):
    ImageDraw.Draw(image).text((20, 20), "Happy birthday", "red", font_size=image.height / 8)
    return image


def middle(image, share):
    width, height = image.size
    return ImageOps.crop(image, (round(width * (1 - share) / 2), round(height * (1 - share) / 2)) * 2)


EDITS = {
    "brighter": lambda image: ImageEnhance.Brightness(image).enhance(1.5),
    "grey": lambda image: ImageOps.autocontrast(image.convert("L"), 3),
    "cropped": lambda image: image.crop((image.width // 3, 0, image.width * 5 // 6, image.height * 2 // 3)),
    "straightened": lambda image: middle(image.rotate(4, Image.Resampling.BICUBIC), 0.8),
    "turned": lambda image: image.rotate(90, expand=True),
    "mirrored": ImageOps.mirror,
    "smaller": lambda image: image.reduce(3),
    "framed": lambda image: ImageOps.expand(image, 40, "white"),
    "written on": with_text,
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("taken", [None, NOON])
def test_an_edit_stays_the_same_photo(shelf, sample_folder, edit, taken):
    save(shelf / "a.jpg", Image.open(sample_folder / "coffee.jpg"), taken)
    photo = shelf.star("a.jpg")
    preview = shelf.library.preview(photo)
    retouch(shelf / "a.jpg", EDITS[edit])
    assert shelf.index().indexed == 1
    assert (shelf.starred(), shelf.shown()["a.jpg"].id) == ({"a.jpg"}, photo)
    assert shelf.library.preview(photo) != preview


REPLACEMENTS = {
    "the counter wrapped": ((scene(1), NOON), (scene(2), LATER)),
    "neither has a date": ((scene(1), None), (scene(2), None)),
    "one has a date": ((scene(1), NOON), (scene(2), None)),
    "the camera's clock was never set": ((scene(1), NOON), (scene(2), NOON)),
    "the same view on another day": ((scene(1), NOON), (with_text(scene(1)), LATER)),
    "another page of text": ((page(1), None), (page(2), None)),
    "another plain colour": (
        (Image.new("RGB", (99, 66), "navy"), None),
        (Image.new("RGB", (99, 66), "teal"), None),
    ),
    "another black frame": ((Image.new("RGB", (99, 66)), NOON), (Image.new("RGB", (99, 66)), LATER)),
}


@pytest.mark.parametrize("case", REPLACEMENTS)
@pytest.mark.parametrize("returns_as", ["a.jpg", "found/b.jpg"])
def test_another_photo_under_the_name_gets_nothing_and_the_real_one_comes_back_whole(
    shelf, tmp_path, case, returns_as
):
    real, other = REPLACEMENTS[case]
    save(shelf / "a.jpg", *real)
    photo = shelf.star("a.jpg")
    away = shutil.move(shelf / "a.jpg", tmp_path / "away.jpg")
    save(shelf / "a.jpg", *other)
    assert (shelf.starred(), shelf.library.photo(photo).state) == (set(), "missing")
    (shelf / returns_as).parent.mkdir(exist_ok=True)
    shutil.copy(away, shelf / returns_as)
    assert (shelf.starred(), shelf.shown()[returns_as].id) == ({returns_as}, photo)


@pytest.mark.parametrize("is_edit", [False, True])
def test_they_are_told_apart_without_the_cache(shelf, is_edit):
    save(shelf / "a.jpg", scene(1))
    shelf.star("a.jpg")
    shelf.library.clear_cache()
    retouch(shelf / "a.jpg") if is_edit else save(shelf / "a.jpg", scene(2))
    assert shelf.starred() == ({"a.jpg"} if is_edit else set())


def test_two_cards_take_turns_at_one_mount_point(shelf, tmp_path):
    for number in range(3):
        save(shelf / f"DCIM/{number}.jpg", scene(number), f"2020:01:01 10:00:0{number}")
        save(tmp_path / f"other/DCIM/{number}.jpg", scene(10 + number), f"2022:01:01 10:00:0{number}")

    def swap():
        for old, new in [
            (shelf.folder, "spare"),
            (tmp_path / "other", shelf.folder),
            (tmp_path / "spare", "other"),
        ]:
            old.rename(tmp_path / new)

    shelf.star("DCIM/0.jpg")
    swap()
    assert shelf.starred() == set()
    shelf.star("DCIM/2.jpg")
    for starred in ("DCIM/0.jpg", "DCIM/2.jpg"):
        swap()
        assert (shelf.index().indexed, shelf.starred()) == (0, {starred})


def test_a_corrected_date_is_an_edit_and_nothing_is_indexed_again(shelf):
    save(shelf / "a.jpg", scene(1), NOON)
    shelf.star("a.jpg")
    save(shelf / "a.jpg", scene(1), LATER)
    assert (shelf.index().indexed, shelf.starred(), shelf.shown()["a.jpg"].taken.year) == (0, {"a.jpg"}, 2021)


@pytest.mark.parametrize("untouched", ["Originals/a.jpg", "a_original.jpg"])
@pytest.mark.parametrize("keep", [shutil.move, shutil.copy2])
def test_an_editor_that_keeps_the_untouched_file_leaves_the_stars_on_the_edit(shelf, untouched, keep):
    save(shelf / "a.jpg", scene(1), NOON)
    shelf.star("a.jpg")
    (shelf / "Originals").mkdir()
    keep(shelf / "a.jpg", shelf / untouched)
    save(shelf / "a.jpg", middle(scene(1), 0.7), NOON)
    assert (shelf.starred(), len(shelf.shown())) == ({"a.jpg"}, 2)
    (shelf / untouched).replace(shelf / "a.jpg")  # "revert to original"
    assert (shelf.starred(), shelf.shown()["a.jpg"].width) == ({"a.jpg"}, 240)


def test_a_photo_that_makes_way_for_another_takes_its_stars_along(shelf):
    save(shelf / "a.jpg", scene(1))
    shelf.star("a.jpg")
    (shelf / "a.jpg").rename(shelf / "old.jpg")
    save(shelf / "a.jpg", scene(2))
    assert shelf.starred() == {"old.jpg"}


def test_the_shots_of_a_burst_can_be_renumbered(shelf):
    for number in range(3):
        save(shelf / f"{number}.jpg", scene(1).crop((4 * number, 0, 200 + 4 * number, 160)), NOON)
    shelf.star("1.jpg")
    for number in (2, 1, 0):
        (shelf / f"{number}.jpg").rename(shelf / f"{number + 1}.jpg")
    assert shelf.starred() == {"2.jpg"}


@pytest.mark.skipif(os.name != "posix", reason="elsewhere no time tells of such a change")
@pytest.mark.parametrize("is_edit", [False, True])
def test_a_change_that_keeps_size_and_time_is_seen(shelf, is_edit):
    before = save(shelf / "scan.tif", scan_with_margins(1)).stat()
    photo = shelf.star("scan.tif")
    preview = shelf.library.preview(photo)
    save(shelf / "scan.tif", with_text(scan_with_margins(1)) if is_edit else scan_with_margins(2))
    os.utime(shelf / "scan.tif", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (shelf / "scan.tif").stat().st_size == before.st_size
    assert shelf.starred() == ({"scan.tif"} if is_edit else set())
    assert shelf.library.preview(shelf.shown()["scan.tif"].id) != preview


def test_changed_permissions_are_no_edit(shelf):
    save(shelf / "a.jpg", scene(1))
    shelf.star("a.jpg")
    (shelf / "a.jpg").chmod(0o400)
    assert (shelf.index().indexed, shelf.starred()) == (0, {"a.jpg"})


@pytest.mark.parametrize("part", [0, 0.1, 0.3, 0.7])
@pytest.mark.parametrize("is_edit", [False, True])
def test_a_file_that_is_met_half_written_is_judged_when_it_is_whole(shelf, tmp_path, part, is_edit):
    save(shelf / "a.jpg", scene(1))
    shelf.star("a.jpg")
    coming = save(tmp_path / "coming.jpg", with_text(scene(1)) if is_edit else scene(2)).read_bytes()
    (shelf / "a.jpg").write_bytes(coming[: int(part * len(coming))])
    shelf.index()
    (shelf / "a.jpg").write_bytes(coming)
    assert shelf.starred() == ({"a.jpg"} if is_edit else set())


def test_an_editor_that_deletes_before_it_writes(shelf):
    save(shelf / "a.jpg", scene(1))
    shelf.star("a.jpg")
    (shelf / "a.jpg").unlink()
    shelf.index()
    save(shelf / "a.jpg", with_text(scene(1)))
    assert shelf.starred() == {"a.jpg"}


def test_a_turn_that_an_editor_makes_too_is_not_made_twice(shelf):
    save(shelf / "a.jpg", scene(1))
    shelf.library.edit([shelf.star("a.jpg")], Edit(turn=90))
    retouch(shelf / "a.jpg", lambda image: image.rotate(-90, expand=True))
    photo = shelf.shown()["a.jpg"]
    assert (photo.rotation, photo.width, photo.height) == (0, 160, 240)


def test_the_old_photos_sidecar_says_nothing_of_the_new_one(shelf):
    save(shelf / "a.jpg", scene(1))
    shelf.library.write_sidecars([shelf.star("a.jpg")])
    written = (shelf / "a.jpg.xmp").read_bytes()
    save(shelf / "a.jpg", scene(2))
    other = shelf.shown()["a.jpg"]
    assert (other.rating, other.tags) == (None, ())
    shelf.library.edit([other.id], Edit(caption="new"))
    assert "another photo" in shelf.library.write_sidecars([other.id]).failed[0][1]
    assert (shelf / "a.jpg.xmp").read_bytes() == written
    (shelf / "a.jpg.xmp").write_bytes(xmp('xap:Rating="1"'))
    assert shelf.shown()["a.jpg"].rating == 1


def test_nothing_is_done_to_a_replacement_that_has_not_been_indexed(shelf, tmp_path):
    save(shelf / "a.jpg", scene(1))
    photo, library = shelf.star("a.jpg"), shelf.library
    assert library.photo_at(add_comment(shelf / "a.jpg")).id == photo
    save(shelf / "a.jpg", scene(2))
    with pytest.raises(UserError, match="another photo"):
        library.photo_at(shelf / "a.jpg")
    assert run(tmp_path / "library", "set", shelf / "a.jpg", "--rating", 1).returncode == 2
    for report in (
        library.write_sidecars([photo]),
        library.export([photo], tmp_path / "out"),
        library.trash([photo]),
    ):
        assert (report.done, len(report.failed)) == ([], 1)
