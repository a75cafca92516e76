import json
import shutil
from datetime import datetime

import pytest

from ssrdesk.library import Edit
from tests.helpers import run
from tests.identity.pictures import RAW_TAKEN, save, scene
from tests.photos.samples import dng, xmp

SHOT = scene(1, (640, 480))


def write_raw(path):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(dng(preview=SHOT))
    return path


def files(shelf):
    return sorted(tuple(path.name for path in photo.files) for photo in shelf.shown().values())


@pytest.mark.parametrize("taken", [RAW_TAKEN, "2015:06:07 08:09:11", None])
@pytest.mark.parametrize("first", [None, "a.jpg", "A.DNG"])
def test_one_shot_is_one_item_whichever_comes_first(shelf, tmp_path, taken, first):
    both = [save(tmp_path / "a.jpg", SHOT, taken), write_raw(tmp_path / "A.DNG")]
    if first:
        shutil.copy(tmp_path / first, shelf.folder)
        photo = shelf.star(first)
    for path in both:
        (shelf / path.name).exists() or shutil.copy(path, shelf.folder)
    assert files(shelf) == [("a.jpg", "A.DNG")]
    [line] = run(tmp_path / "library", "list", "--json").stdout.splitlines()
    assert json.loads(line)["files"] == [str(shelf / "a.jpg"), str(shelf / "A.DNG")]
    assert not first or (shelf.starred(), shelf.library.photo_at(shelf / "A.DNG").id) == ({"a.jpg"}, photo)


NOT_TWINS = {
    "another shot": lambda path: save(path, scene(2), "2021:09:09 09:09:09"),
    "the same view later": lambda path: save(path, SHOT, "2015:06:07 08:19:10"),
    "another shot, undated": lambda path: save(path, scene(2)),
    "empty": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(save(path, SHOT, RAW_TAKEN).read_bytes()[:3000]),
}


@pytest.mark.parametrize("case", NOT_TWINS)
@pytest.mark.parametrize("raw_is_known", [False, True])
def test_a_jpeg_that_only_has_its_name_hides_no_raw(shelf, case, raw_is_known):
    write_raw(shelf / "a.dng")
    if raw_is_known:
        shelf.star("a.dng")
    NOT_TWINS[case](shelf / "a.jpg")
    assert ("a.dng",) in files(shelf)
    assert len(list(shelf.library.photos())) == 2
    assert shelf.starred() == ({"a.dng"} if raw_is_known else set())
    assert shelf.library.preview(shelf.shown()["a.dng"].id)


def test_a_raw_that_cannot_be_decoded_stays_with_its_jpeg(shelf):
    save(shelf / "a.jpg", SHOT, RAW_TAKEN)
    (shelf / "a.dng").write_bytes(
        dng()[:400].replace(b"\x23\x80", b"\x01\x00").replace(b"\x12\xc6", b"\x00\xc6")
    )
    assert (shelf.index().failed, files(shelf)) == (0, [("a.jpg", "a.dng")])


def test_a_starred_raw_that_is_exported_beside_itself(shelf):
    write_raw(shelf / "a.dng")
    photo = shelf.star("a.dng")
    shelf.library.edit([photo], Edit(turn=90, taken=datetime(2001, 2, 3)))
    shelf.library.export([photo], shelf.folder, size=400)
    assert (files(shelf), shelf.starred()) == ([("a.jpg", "a.dng")], {"a.jpg"})
    assert shelf.library.picture(photo).size == (300, 400)  # the export is turned already
    (shelf / "a.jpg").unlink()
    assert (shelf.starred(), shelf.library.picture(photo).size) == ({"a.dng"}, (480, 640))


def test_a_jpeg_that_is_developed_from_a_turned_raw_is_turned_too(shelf):
    write_raw(shelf / "a.dng")
    shelf.library.edit([shelf.star("a.dng")], Edit(turn=90))
    save(shelf / "a.jpg", SHOT, RAW_TAKEN)
    assert shelf.shown()["a.jpg"].rotation == 90


@pytest.fixture
def pair(shelf):
    save(shelf / "a.jpg", SHOT, RAW_TAKEN)
    write_raw(shelf / "a.dng")
    return shelf.star("a.jpg")


@pytest.mark.parametrize("name", ["a.dng.xmp", "a.xmp"])
def test_the_sidecars_of_both_count_and_are_kept_in_step(shelf, name):
    save(shelf / "a.jpg", SHOT, RAW_TAKEN)
    write_raw(shelf / "a.dng")
    tagged = "<dc:subject><rdf:Bag><rdf:li>{}</rdf:li></rdf:Bag></dc:subject>".format
    (shelf / name).write_bytes(xmp('xap:Rating="4"', tagged("raw")))
    (shelf / "a.jpg.xmp").write_bytes(xmp('xap:Rating="0"', tagged("jpeg")))
    photo = shelf.shown()["a.jpg"]
    assert (photo.rating, photo.tags) == (4, ("jpeg", "raw"))
    shelf.library.edit([photo.id], Edit(remove_tags=("raw",)))
    assert shelf.library.write_sidecars([photo.id]).done == [shelf / "a.jpg.xmp", shelf / name]
    assert b">raw<" not in (shelf / name).read_bytes()


def test_a_pair_moves_as_one(shelf, pair):
    for name in ("jpg", "dng"):
        (shelf / f"a.{name}").rename(shelf / f"b.{name}")
    assert (shelf.index().indexed, files(shelf), shelf.shown()["b.jpg"].id) == (0, [("b.jpg", "b.dng")], pair)


def test_a_pair_that_is_copied_and_then_deleted(shelf, pair):
    (shelf / "new").mkdir()
    for step in (lambda path: shutil.copy(path, shelf / "new"), lambda path: path.unlink()):
        for name in ("a.jpg", "a.dng"):
            step(shelf / name)
            shelf.index()
    assert (files(shelf), shelf.starred()) == ([("a.jpg", "a.dng")], {"new/a.jpg"})


def test_both_keep_the_stars_when_they_are_parted_and_joined_again(shelf, pair):
    (shelf / "RAW").mkdir()
    (shelf / "a.dng").rename(shelf / "RAW/a.dng")
    assert shelf.starred() == {"a.jpg", "RAW/a.dng"}
    shelf.library.edit([shelf.shown()["RAW/a.dng"].id], Edit(caption="said while apart"))
    (shelf / "RAW/a.dng").rename(shelf / "a.dng")
    assert (files(shelf), shelf.starred()) == ([("a.jpg", "a.dng")], {"a.jpg"})
    assert shelf.library.photo(pair).caption == "said while apart"


@pytest.mark.parametrize("case", ["another shot", "empty", "cut short"])
def test_the_raw_keeps_the_stars_when_its_jpeg_is_overwritten(shelf, pair, case):
    whole = (shelf / "a.jpg").read_bytes()
    NOT_TWINS[case](shelf / "a.jpg")
    assert "a.dng" in shelf.starred()
    assert case != "another shot" or shelf.starred() == {"a.dng"}
    (shelf / "a.jpg").write_bytes(whole)
    assert (files(shelf), shelf.starred()) == ([("a.jpg", "a.dng")], {"a.jpg"})
