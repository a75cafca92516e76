import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from ssrdesk.library import Edit
from ssrdesk.organise.trash import has_recycle_bin
from tests.helpers import by_name, ranked, retouch, scan_steps
from tests.identity.pictures import RAW_TAKEN, save, scene
from tests.photos.samples import dng, xmp

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="would use the real trash")


def test_a_trashed_photo_comes_back_with_its_stars(indexed, photos, tmp_path):
    photo = by_name(indexed)["a"]
    indexed.edit([photo.id], Edit(rating=4))
    call = "Library(sys.argv[1]).trash([sys.argv[2]])"
    script = f"import sys; from ssrdesk.library import Library; print({call}.failed)"
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path), "HOME": str(tmp_path)}
    arguments = [sys.executable, "-c", script, tmp_path / "library", str(photo.id)]
    assert subprocess.check_output(arguments, env=environment, text=True) == "[]\n"
    assert sorted(ranked(indexed)) == ["b", "c"]
    (tmp_path / "Trash/files/a.jpg").rename(photos / "a.jpg")
    indexed.indexer().run()
    assert (by_name(indexed)["a"].state, by_name(indexed)["a"].rating) == ("ok", 4)


def write_pair(folder, sidecar=None):
    save(folder / "a.jpg", scene(1), RAW_TAKEN)
    (folder / "a.dng").write_bytes(dng())
    if sidecar:
        (folder / "a.xmp").write_bytes(sidecar)


def test_an_items_files_go_together_and_come_back_as_one(shelf, trash):
    write_pair(shelf.folder, xmp())
    photo = shelf.star("a.jpg")
    (shelf / "a.dng.pp3").write_text("made since it was indexed")
    report = shelf.library.trash([photo])
    assert {path.name for path in trash.iterdir()} == {"a.jpg", "a.dng", "a.xmp", "a.dng.pp3"}
    assert (report.photos, len(report.done), shelf.shown()) == (1, 4, {})
    for path in trash.iterdir():
        path.rename(shelf / path.name)
    assert (shelf.starred(), len(shelf.library.photo(photo).files)) == ({"a.jpg"}, 2)


def test_what_only_shares_its_name_stays(shelf, trash):
    write_pair(shelf.folder, xmp())
    save(shelf / "a.jpg", scene(2), "2021:09:09 09:09:09")
    shelf.library.trash([shelf.shown()["a.jpg"].id])
    assert [path.name for path in trash.iterdir()] == ["a.jpg"]


def test_a_raw_that_has_not_been_read_yet_is_not_taken_for_a_twin(shelf, trash):
    write_pair(shelf.folder)
    list(scan_steps(shelf.library))
    shelf.library.trash([shelf.library.photo_at(shelf / "a.jpg").id])
    assert list(shelf.shown()) == ["a.dng"]


@pytest.mark.parametrize(
    "package",
    ["Photos Library.photoslibrary", "iPhoto Library", "Old.aplibrary", "Lightroom Library.lrlibrary"],
)
@pytest.mark.parametrize("is_linked", [False, True])
def test_nothing_is_changed_inside_another_programs_library(shelf, tmp_path, package, is_linked):
    path = save((tmp_path if is_linked else shelf.folder) / package / "originals/a.jpg", scene(1))
    if is_linked:
        (shelf / "link").symlink_to(path.parent)
    photo = shelf.star("link/a.jpg" if is_linked else path)
    for report in (shelf.library.trash([photo]), shelf.library.write_sidecars([photo])):
        assert package in report.failed[0][1]
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("drive", "answer", "expected"), [(3, 0, True), (3, -1, False), (2, 0, False), (4, 0, False)]
)
def test_on_windows_only_a_fixed_drive_with_a_bin_has_a_trash(tmp_path, drive, answer, expected):
    kernel = SimpleNamespace(GetVolumePathNameW=lambda *_: 1, GetDriveTypeW=lambda _: drive)
    windows = SimpleNamespace(kernel32=kernel, shell32=SimpleNamespace(SHQueryRecycleBinW=lambda *_: answer))
    assert has_recycle_bin(tmp_path / "a.jpg", windows) == expected


def test_where_windows_has_no_trash_the_file_stays(shelf, monkeypatch):
    save(shelf / "a.jpg", scene(1))
    photo = shelf.star("a.jpg")
    monkeypatch.setattr("ssrdesk.organise.trash.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("ctypes.windll", None, raising=False)
    monkeypatch.setattr("ssrdesk.organise.trash.has_recycle_bin", lambda *_: False)
    assert "no Recycle Bin" in shelf.library.trash([photo]).failed[0][1]
    assert shelf.starred() == {"a.jpg"}


@pytest.fixture
def copies(shelf):
    """The library meets the bare one first."""
    save(shelf / "Downloads/a.jpg", scene(1), RAW_TAKEN)
    shelf.index()
    write_pair(shelf / "Archive", xmp('xap:Rating="5"'))
    shown = shelf.shown()
    return shown["Downloads/a.jpg"].id, shown["Archive/a.jpg"].id


def test_the_richest_copy_stays_and_gets_all_that_was_said_of_the_others(shelf, copies):
    library, (bare, archived) = shelf.library, copies
    (shelf / "Downloads/a.jpg.xmp").write_bytes(
        xmp(elements="<dc:subject><rdf:Bag><rdf:li>theirs</rdf:li></rdf:Bag></dc:subject>")
    )
    shelf.index()
    library.edit(
        [bare], Edit(rating=2, favourite=True, caption="one", add_tags=("mine",), turn=90, place=(1, 2))
    )
    library.edit([archived], Edit(caption="two"))
    library.albums.add("Best", [bare])
    [choice] = library.extra_copies(copies)
    assert (choice.keep.id, choice.extras, choice.reason) == (
        archived,
        [bare],
        "it has a RAW file and 5 stars",
    )
    assert library.trash([bare], keep={bare: archived}).failed == []
    [kept] = shelf.shown().values()
    assert (kept.id, kept.rating, kept.favourite, kept.caption, kept.albums) == (
        archived,
        5,
        True,
        "two\none",
        ("Best",),
    )
    assert (kept.tags, kept.rotation, kept.latitude) == (("theirs", "mine"), 90, 1)


def test_of_bare_copies_the_one_in_downloads_goes(shelf):
    for name in ("Downloads/a.jpg", "2020/a (1).jpg", "2020/a.jpg"):
        save(shelf / name, scene(1))
        shelf.index()
    [choice] = shelf.library.extra_copies(photo.id for photo in shelf.library.photos())
    assert (choice.keep.path, len(choice.extras)) == (shelf / "2020/a.jpg", 2)


def test_a_copy_with_work_that_cannot_be_merged_is_not_an_extra(shelf, copies):
    (shelf / "Downloads/a.jpg.xmp").write_bytes(
        xmp('xmlns:darktable="http://darktable.sf.net/"', "<darktable:history/>")
    )
    assert shelf.library.extra_copies(copies) == []


@pytest.mark.parametrize(
    "accident", ["deleted", "its RAW deleted", "edited", "unplugged", "trashed too", "linked"]
)
def test_an_extra_copy_goes_only_if_the_kept_one_is_there_at_that_moment(shelf, copies, tmp_path, accident):
    (bare, archived), kept, going = copies, shelf / "Archive/a.jpg", [copies[0]]
    {
        "deleted": kept.unlink,
        "its RAW deleted": kept.with_suffix(".dng").unlink,
        "edited": lambda: retouch(kept),
        "unplugged": lambda: kept.parent.rename(tmp_path / "away"),
        "trashed too": lambda: going.append(archived),
        "linked": lambda: (kept.unlink(), kept.symlink_to(shelf / "Downloads/a.jpg")),
    }[accident]()
    assert "was to stay" in shelf.library.trash(going, keep={bare: archived}).failed[0][1]
    assert (shelf / "Downloads/a.jpg").exists()


def test_any_copy_that_stays_gets_the_stars_and_a_restored_photo_has_them_too(shelf, trash):
    shutil.copy(save(shelf / "a.jpg", scene(1)), shelf / "copy.jpg")
    shelf.library.trash([shelf.star("a.jpg")])
    assert shelf.library.photo_at(shelf / "copy.jpg").rating == 5
    (trash / "a.jpg").rename(shelf / "a.jpg")
    assert shelf.starred() == {"a.jpg", "copy.jpg"}


@pytest.fixture
def twins(shelf):
    for name in ("a.jpg", "b.jpg"):
        save(shelf / name, scene(1))
    (shelf / "a.xmp").write_bytes(xmp('xap:Rating="1"'))
    return [photo.id for _, photo in sorted(shelf.shown().items())]


def test_the_richest_is_judged_by_the_sidecars_as_they_are_now(shelf, twins):
    (shelf / "b.xmp").write_bytes(xmp('xap:Rating="5"'))
    [choice] = shelf.library.extra_copies(twins)
    assert (choice.keep.id, choice.keep.rating, choice.reason) == (twins[1], 5, "it has 5 stars")


@pytest.mark.parametrize("names_the_copy", [False, True])
def test_the_sidecars_are_merged_as_they_are_at_that_moment(shelf, twins, names_the_copy):
    (shelf / "a.xmp").write_bytes(xmp('xap:Rating="5"'))
    (shelf / "b.xmp").write_bytes(xmp('xap:Rating="3"', "<dc:subject>new</dc:subject>"))
    shelf.library.trash(twins[1:], keep={twins[1]: twins[0]} if names_the_copy else None)
    assert [(photo.rating, photo.tags) for photo in shelf.shown().values()] == [(5, ("new",))]


OWN_WORK = {
    "faces": '<r:Regions xmlns:r="http://www.metadataworkinggroup.com/schemas/regions/" r:Name="{}"/>',
    "title": "<dc:title><rdf:Alt><rdf:li>{}</rdf:li></rdf:Alt></dc:title>",
    "label": "<xap:Label>{}</xap:Label>",
    "hierarchy": '<lr:hierarchicalSubject xmlns:lr="http://ns.adobe.com/lightroom/1.0/">People|{}'
    "</lr:hierarchicalSubject>",
    "translation": '<dc:description><rdf:Alt><rdf:li xml:lang="x-default">Hello</rdf:li>'
    '<rdf:li xml:lang="de">{}</rdf:li></rdf:Alt></dc:description>',
}


@pytest.mark.parametrize("kind", OWN_WORK)
def test_a_copy_goes_only_if_the_kept_sidecar_has_all_that_cannot_be_merged(shelf, twins, kind):
    def kept(in_first):
        (shelf / "a.xmp").write_bytes(xmp('xap:Rating="5" xap:MetadataDate="2024"', in_first))
        return [choice.keep.path.name for choice in shelf.library.extra_copies(twins)]

    (shelf / "b.xmp").write_bytes(xmp('xap:MetadataDate="2020"', OWN_WORK[kind].format("Anna")))
    assert kept("") == ["b.jpg"]
    assert kept(OWN_WORK[kind].format("Anna")) == ["a.jpg"]
    assert kept(OWN_WORK[kind].format("Berta")) == []


@pytest.mark.parametrize(
    "said", ['exif:DateTimeOriginal="201{}-01-01T10:00"', 'exif:GPSLatitude="{},0N" exif:GPSLongitude="1,0E"']
)
def test_copies_whose_sidecars_disagree_on_the_date_or_place_both_stay(shelf, twins, said):
    for number, name in enumerate(["a.xmp", "b.xmp"], 1):
        (shelf / name).write_bytes(xmp(said.format(number)))
    assert shelf.library.extra_copies(twins) == []
