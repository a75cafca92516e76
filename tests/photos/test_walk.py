import os
import sys
from types import SimpleNamespace

import pytest

from ssrdesk.photos.walk import Walk, _is_in_cloud, is_photo_name

needs_links = pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege on Windows")


def paths(walk):
    return [os.fsdecode(found.path) for found in walk]


def test_photos_come_in_a_fixed_order_with_size_and_time(tmp_path, write):
    for name in ("b/2.png", "b/1.JPG", "a/deep/3.heic", "z.jpg"):
        os.utime(write(name, b"abc"), ns=(0, 10**18))
    expected = (b"z.jpg", b"a/deep/3.heic", b"b/1.JPG", b"b/2.png")
    assert [(each.path, *each.stamp[:2]) for each in Walk(tmp_path)] == [
        (path, 3, 10**18) for path in expected
    ]


def test_only_videos_and_other_files_count_as_skipped(tmp_path, write):
    for name in ("a.jpg", "a.xmp", "a.AAE", "._a.jpg", ".DS_Store", "Thumbs.db", "a.mov", "jpg"):
        write(name)
    for folder in ("@eaDir", "#recycle", ".Trash-1000", "$RECYCLE.BIN", ".stversions", "x Previews.lrdata"):
        write(f"{folder}/b.jpg")
    walk = Walk(tmp_path)
    assert (paths(walk), walk.skipped, walk.unreadable) == (["a.jpg"], 2, [])


def test_a_hidden_root_and_a_folder_named_like_a_photo_are_walked(tmp_path, write):
    write(".hidden/a.jpg/b.jpg")
    assert paths(Walk(tmp_path / ".hidden")) == ["a.jpg/b.jpg"]


def test_a_raw_file_comes_after_its_twin(tmp_path, write):
    for name in ("a.CR2", "a.jpg", "b.nef", "b.png", "other/a.cr2"):
        write(name)
    found = [(each.path, each.twin) for each in Walk(tmp_path)]
    alone = [(b"a.jpg", None), (b"b.png", None)], [(b"b.nef", None), (b"other/a.cr2", None)]
    assert found == [*alone[0], (b"a.CR2", b"a.jpg"), *alone[1]]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_odd_names_are_kept_as_bytes(tmp_path, write):
    name = b"caf\xe9/'\"\n%@<b>.jpg"
    write(os.fsdecode(name))
    assert [found.path for found in Walk(tmp_path)] == [name]


def test_a_missing_root_is_unreadable(tmp_path):
    walk = Walk(tmp_path / "unplugged")
    assert (paths(walk), walk.unreadable) == ([], [b""])


def test_the_walk_goes_on_past_a_folder_that_fails(tmp_path, write):
    doomed = write("b/2.jpg")
    write("a.jpg")
    write("c/3.jpg")
    walk = Walk(tmp_path)
    found = iter(walk)
    assert next(found).path == b"a.jpg"
    doomed.unlink()
    doomed.parent.rmdir()
    assert (paths(found), walk.unreadable) == (["c/3.jpg"], [b"b"])


@needs_links
def test_broken_links_are_unreadable(tmp_path, write):
    write("a.jpg")
    (tmp_path / "drive").symlink_to("unplugged")
    (tmp_path / "self").symlink_to("self")
    walk = Walk(tmp_path)
    assert (paths(walk), walk.unreadable) == (["a.jpg"], [b"drive", b"self"])


@needs_links
def test_each_photo_once_and_by_its_real_path(tmp_path, write):
    for name in ("root/z/a.jpg", "outside/b.jpg", "single.jpg", "beside.jpg"):
        write(name)
    links = {"a": "z", "a.jpg": "z/a.jpg", "z/loop": "..", "up": "..", "c.jpg": "../single.jpg"}
    for link, target in (links | {"one": "../outside", "two": "../outside"}).items():
        (tmp_path / "root" / link).symlink_to(target)
    assert paths(Walk(tmp_path / "root")) == ["z/a.jpg", "c.jpg", "one/b.jpg"]


@needs_links
def test_an_excluded_folder_is_not_entered_even_by_a_link(tmp_path, write):
    write("a.jpg")
    write("cache/deep/b.jpg")
    (tmp_path / "link").symlink_to("cache/deep")
    assert paths(Walk(tmp_path, exclude=[tmp_path / "cache", tmp_path / "absent"])) == ["a.jpg"]


def test_one_root_inside_another(tmp_path, write):
    write("a.jpg")
    write("inner/b.jpg")
    roots = [tmp_path / "inner", tmp_path]
    seen = set()
    assert [paths(Walk(root, seen=seen)) for root in roots] == [["b.jpg"], ["a.jpg"]]
    assert [paths(Walk(root, exclude=roots)) for root in roots] == [["b.jpg"], ["a.jpg"]]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_named_like_a_photo_is_skipped(tmp_path):
    os.mkfifo(tmp_path / "a.jpg")
    walk = Walk(tmp_path)
    assert (paths(walk), walk.skipped) == ([], 1)


def test_an_icloud_stub_is_counted_and_left_alone(tmp_path, write):
    write("trip/.a.jpg.icloud")
    walk = Walk(tmp_path)
    assert (paths(walk), walk.skipped, walk.placeholders) == ([], 1, [b"trip/a.jpg"])


def test_the_placeholder_flags_of_windows_and_macos():
    assert _is_in_cloud(SimpleNamespace(st_file_attributes=0x400020))
    assert _is_in_cloud(SimpleNamespace(st_flags=0x40000020))
    assert not _is_in_cloud(SimpleNamespace(st_file_attributes=0x20))


def test_photo_names():
    names = ["a.JPG", "a.b.nef", "._a.jpg", "a.mov", "jpg", "a.jpg.xmp"]
    assert list(filter(is_photo_name, names)) == ["a.JPG", "a.b.nef"]
