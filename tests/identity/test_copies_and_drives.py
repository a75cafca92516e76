"""Files that go, while a copy stays or a drive is away."""

import os
import shutil
import subprocess

import pytest

from ssrdesk.indexing import moves
from ssrdesk.library import Edit
from ssrdesk.query.model import Query
from tests.helpers import retouch
from tests.identity.pictures import add_comment, save, scan_with_margins, scene
from tests.photos.samples import xmp

NOON = "2020:05:05 12:00:01"


@pytest.fixture
def photo(shelf):
    save(shelf / "a.jpg", scene(1))
    save(shelf / "other.jpg", scene(2))
    return shelf.star("a.jpg")


@pytest.mark.parametrize("indexed_between", [False, True])
def test_copy_and_delete_is_a_move_and_the_original_may_still_come_back(
    shelf, photo, tmp_path, indexed_between
):
    shelf.library.edit([photo], Edit(turn=90))
    shelf.library.searches.save("Like it", Query(like=(shelf / "a.jpg",)))
    shutil.copy(shelf / "a.jpg", shelf / "copy.jpg")
    if indexed_between:
        assert shelf.starred() == {"a.jpg"}
    (shelf / "a.jpg").rename(tmp_path / "a.jpg")
    assert shelf.starred() == {"copy.jpg"}
    moved = shelf.library.photo(photo)
    assert (moved.path.name, moved.rotation, len(list(shelf.library.photos()))) == ("copy.jpg", 90, 2)
    assert dict(shelf.library.searches.all())["Like it"].like == (shelf / "copy.jpg",)
    (tmp_path / "a.jpg").rename(shelf / "a.jpg")
    assert shelf.starred() == {"a.jpg", "copy.jpg"}


def test_a_copy_keeps_what_was_said_of_it_and_gains_the_rest(shelf, photo):
    shutil.copy(shelf / "a.jpg", shelf / "copy.jpg")
    shelf.library.edit([shelf.shown()["copy.jpg"].id], Edit(rating=2, add_tags=("own",)))
    (shelf / "a.jpg").unlink()
    copy = shelf.shown()["copy.jpg"]
    assert (copy.rating, set(copy.tags), copy.albums) == (2, {"mine", "own"}, ("Best",))
    shelf.library.albums.remove("Best", [copy.id])
    (shelf / "copy.jpg").rename(shelf / "moved.jpg")
    assert shelf.shown()["moved.jpg"].albums == ()  # it is handed on only once


@pytest.mark.parametrize("change", [add_comment, retouch, lambda path: retouch(path, lambda image: image)])
@pytest.mark.parametrize("taken", [None, NOON])
def test_an_edit_and_a_rename_at_once(shelf, change, taken):
    save(shelf / "a.jpg", scene(1), taken)
    photo = shelf.star("a.jpg")
    change(shelf / "a.jpg").rename(shelf / "Holiday 1.jpg")
    assert (shelf.starred(), shelf.shown()["Holiday 1.jpg"].id) == ({"Holiday 1.jpg"}, photo)


def test_a_conversion_that_outlives_its_original(shelf):
    save(shelf / "a.png", scene(1))
    shelf.star("a.png")
    save(shelf / "a.jpg", scene(1))
    shelf.index()
    (shelf / "a.png").unlink()
    assert shelf.starred() == {"a.jpg"}


def test_the_next_shot_of_a_burst_is_no_heir_even_if_it_moves(shelf):
    for number in range(2):
        save(shelf / f"{number}.jpg", scene(1).crop((3 * number, 0, 200 + 3 * number, 160)), NOON)
    shelf.star("0.jpg")
    (shelf / "0.jpg").unlink()
    (shelf / "1.jpg").rename(shelf / "kept.jpg")
    assert shelf.starred() == set()


@pytest.mark.parametrize("suffix", ["tif", "bmp"])
def test_scans_that_differ_only_away_from_their_ends_are_not_confused(shelf, tmp_path, suffix):
    def write(name, seed):
        os.utime(save(shelf / f"{name}.{suffix}", scan_with_margins(seed)), (0, 10**9))

    write("first", 1)
    write("second", 2)
    shelf.star(f"first.{suffix}")
    assert shelf.library.duplicates() == []
    away = shutil.copy(shelf / f"first.{suffix}", tmp_path)
    (shelf / f"first.{suffix}").unlink()
    write("third", 3)  # it may well get the first one's inode
    assert shelf.starred() == set()
    shutil.copy(away, shelf / f"back.{suffix}")
    assert shelf.starred() == {f"back.{suffix}"}


def test_a_sidecar_that_is_left_behind_still_counts_and_is_written_again(shelf):
    save(shelf / "a.jpg", scene(1))
    shelf.library.edit([photo := shelf.shown()["a.jpg"].id], Edit(caption="mine"))
    (shelf / "a.xmp").write_bytes(xmp('xap:Rating="4"'))
    shelf.index()
    (shelf / "a.jpg").rename(shelf / "b.jpg")
    assert shelf.shown()["b.jpg"].rating == 4
    shelf.library.write_sidecars([photo])
    assert (shelf.shown()["b.jpg"].rating, b">4<" in (shelf / "b.jpg.xmp").read_bytes()) == (4, True)


@pytest.mark.parametrize("leaves_mount_point", [False, True])
@pytest.mark.parametrize("added_before", [False, True])
def test_a_backup_does_not_take_over_from_a_drive_that_is_away(
    shelf, photo, tmp_path, leaves_mount_point, added_before
):
    library, backup = shelf.library, shutil.copytree(shelf.folder, tmp_path / "backup")
    if added_before:
        library.add_folder(backup)
        shelf.index()
    shelf.folder.rename(tmp_path / "unplugged")
    if leaves_mount_point:
        shelf.folder.mkdir()
    library.add_folder(backup)
    summary = shelf.index()
    assert (summary.offline, summary.copied_from_offline) == ([shelf.folder], {shelf.folder: 1})
    assert (library.folders(), shelf.starred()) == ([shelf.folder, backup], set())
    assert (library.photo(photo).state, library.photo(photo).path) == ("offline", shelf / "a.jpg")
    (tmp_path / "unplugged").replace(shelf.folder)
    assert shelf.starred() == {"a.jpg"}


@pytest.mark.parametrize("say_so", ["remove", "relocate"])
def test_when_the_drive_has_gone_for_good_its_copies_get_the_stars(shelf, photo, tmp_path, say_so):
    library, new = shelf.library, shutil.copytree(shelf.folder, tmp_path / "new")
    shutil.rmtree(shelf.folder)
    library.add_folder(new)
    shelf.index()
    library.remove_folder(shelf.folder) if say_so == "remove" else library.relocate_folder(shelf.folder, new)
    assert (library.photo_at(new / "a.jpg").id, shelf.starred(), library.folders()) == (
        photo,
        {"new/a.jpg"},
        [new],
    )


@pytest.mark.parametrize("how", ["copied and indexed", "copied", "moved, and the folder deleted"])
def test_a_folder_that_is_emptied_into_another(shelf, tmp_path, how):
    inbox = save(tmp_path / "inbox/a.jpg", scene(1))
    shelf.library.add_folder(inbox.parent)
    shelf.star(inbox)
    if how.startswith("moved"):
        inbox.rename(shelf / "a.jpg")
        inbox.parent.rmdir()
    else:
        shutil.copy(inbox, shelf / "a.jpg")
        how == "copied" or shelf.index()
        inbox.unlink()
    assert shelf.starred() == {"a.jpg"}


def test_a_drive_that_is_mounted_inside_the_folder(shelf):
    (drive := shelf / "drive").mkdir()
    if (
        not shutil.which("mount")
        or subprocess.run(["mount", "-t", "tmpfs", "none", drive], capture_output=True).returncode
    ):
        pytest.skip("this user cannot mount a drive")
    try:
        shutil.copy(save(drive / "a.jpg", scene(1)), shelf / "copy.jpg")
        shelf.star("drive/a.jpg")
    finally:
        subprocess.run(["umount", drive], check=True)
    assert (shelf.index().unreadable, shelf.starred()) == ([drive], {"drive/a.jpg"})


@pytest.mark.parametrize(
    "move", [os.rename, lambda old, new: (shutil.copytree(old, new), shutil.rmtree(old))]
)
def test_many_identical_files_keep_their_own_tags_in_linear_work(shelf, monkeypatch, move):
    first = save(shelf / "old/0.jpg", scene(1, (48, 32)))
    for number in range(1, 200):
        shutil.copy(first, shelf / f"old/{number}.jpg")
    for name, photo in shelf.shown().items():
        shelf.library.edit([photo.id], Edit(add_tags=(name[4:],)))
    move(shelf / "old", shelf / "new")
    asked, clue = [], moves.MoveFinder._is_same_file
    monkeypatch.setattr(moves.MoveFinder, "_is_same_file", lambda *given: asked.append(1) or clue(*given))
    assert shelf.index().indexed == 0
    assert len(asked) <= 200
    assert {name: photo.tags for name, photo in shelf.shown().items()} == {
        f"new/{n}.jpg": (f"{n}.jpg",) for n in range(200)
    }
