from datetime import datetime

import pytest
from PIL import Image

from ssrdesk.errors import UserError
from ssrdesk.library import Edit
from tests.helpers import by_name, run
from tests.identity.pictures import RAW_TAKEN, save, scene
from tests.photos.samples import dng, xmp


def test_export_never_overwrites(indexed, photos, tmp_path):
    for _ in range(2):
        assert run(tmp_path / "library", "export", photos / "a.jpg", "--to", photos).returncode == 0
    copies = [photos / name for name in ("a.jpg", "a (2).jpg", "a (3).jpg")]
    assert len({path.read_bytes() for path in copies}) == 1


def test_a_resized_export_is_upright_and_has_its_date_but_not_its_place(indexed, photos, tmp_path):
    a, b = by_name(indexed)["a"].id, by_name(indexed)["b"].id
    indexed.edit([a], Edit(turn=90, taken=datetime(2001, 2, 3), place=(1, 2)))
    (photos / "b.jpg").unlink()
    report = indexed.export([b, a], tmp_path / "out", size=48)
    assert ([path for path, _ in report.failed], report.done) == (
        [photos / "b.jpg"],
        [tmp_path / "out/a.jpg"],
    )
    with Image.open(report.done[0]) as small:
        exif = small.getexif()
        assert (small.size, exif.get_ifd(0x8769)[0x9003], exif.get_ifd(0x8825)) == (
            (32, 48),
            "2001:02:03 00:00:00",
            {},
        )


def test_an_items_files_are_exported_together_under_one_name(shelf, tmp_path):
    save(shelf / "a.jpg", scene(1), RAW_TAKEN)
    (shelf / "a.DNG").write_bytes(dng())
    photo = shelf.shown()["a.jpg"]
    for name in ("a.DNG.xmp", "a.AAE"):
        (shelf / name).write_bytes(xmp())
    (out := tmp_path / "out").mkdir()
    (out / "a.DNG").write_text("another")
    report = shelf.library.export([photo.id], out)
    assert (report.photos, {path.name for path in report.done}) == (
        1,
        {"a (2).jpg", "a (2).DNG", "a (2).DNG.xmp", "a (2).AAE"},
    )
    assert all(
        path.read_bytes() == (shelf / path.name.replace(" (2)", "")).read_bytes() for path in report.done
    )


@pytest.mark.parametrize(
    ("size", "longest", "expected"),
    [
        ((4000, 10), 100, (100, 1)),
        ((10, 4000), 480, (1, 480)),
        ((1, 1), 50, (1, 1)),
        ((70_000, 2), 10**6, (65_500, 2)),
    ],
)
def test_pictures_of_any_shape_are_exported(shelf, tmp_path, size, longest, expected):
    save(shelf / "a.png", Image.new("RGB", size, "red"))
    [small] = shelf.library.export([shelf.shown()["a.png"].id], tmp_path / "out", longest).done
    assert Image.open(small).size == expected


def test_nothing_is_exported_into_another_programs_library(indexed, tmp_path):
    with pytest.raises(UserError, match="another program"):
        indexed.export([by_name(indexed)["a"].id], tmp_path / "Photos Library.photoslibrary/originals")


@pytest.mark.parametrize("size", [None, 100])
@pytest.mark.parametrize("step", [1, -1])
def test_no_photo_lands_beside_the_sidecar_of_another(shelf, tmp_path, size, step):
    save(shelf / "one/a.png", scene(1))
    (shelf / "one/a.xmp").write_bytes(xmp('xap:Rating="5"'))
    save(shelf / "two/a.jpg", scene(2))
    shown = shelf.shown()
    for name, each_size in [("one/a.png", None), ("two/a.jpg", size)][::step]:
        shelf.library.export([shown[name].id], tmp_path / "out", each_size)
    stems = {path.suffix: path.stem for path in (tmp_path / "out").iterdir()}
    assert stems[".png"] == stems[".xmp"] != stems[".jpg"]


def test_a_photo_exported_beside_its_own_raw_file_keeps_its_name(shelf):
    (shelf / "a.dng").write_bytes(dng())
    (shelf / "a.xmp").write_bytes(xmp('xap:Rating="5"'))
    assert shelf.library.export([shelf.shown()["a.dng"].id], shelf.folder, 100).done == [shelf / "a.jpg"]
