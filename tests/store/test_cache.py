import shutil
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from ssrdesk.errors import UserError
from ssrdesk.library import Library
from tests.helpers import by_name


def meanwhile(repeated, once):
    """Runs `once` while other threads keep calling `repeated`, whose errors are raised."""
    done = Event()

    def repeat():
        while not done.is_set():
            repeated()

    with ThreadPoolExecutor(2) as threads:
        running = [threads.submit(repeat) for _ in range(2)]
        try:
            once()
        finally:
            done.set()
    for each in running:
        each.result()


def test_previews_can_be_read_while_the_cache_moves(indexed, tmp_path):
    photo = by_name(indexed)["a"].id
    preview = indexed.preview(photo)

    def read():
        assert indexed.preview(photo) == preview

    meanwhile(read, lambda: [indexed.move_cache(tmp_path / "disks" / str(disk)) for disk in range(15)])
    assert list(tmp_path.glob("disks/*/*")) == [indexed.cache()[0]]


def test_the_cache_can_be_measured_while_files_come_and_go(indexed):
    marker = indexed.cache()[0] / "reading-1"
    meanwhile(indexed.cache, lambda: [(marker.touch(), marker.unlink()) for _ in range(300)])
    assert indexed.cache()[1] > 0


@pytest.mark.parametrize("left", ["nothing", "an empty mount point", "a file in its place"])
def test_the_usual_cache_stands_in_for_one_that_is_away(tmp_path, left):
    with Library(tmp_path / "library") as library:
        usual = library.cache()[0]
        library.move_cache(tmp_path / "disk")
        chosen = library.cache()[0]
    shutil.rmtree(tmp_path / "disk")
    if left != "nothing":
        chosen.parent.mkdir()
    if left == "a file in its place":
        chosen.touch()
    with Library(tmp_path / "library") as library:
        assert library.cache()[0] == usual
        assert str(chosen) in library.notices[0]
        assert not chosen.is_dir()
        library.clear_cache()
        library.move_cache(None)
    shutil.rmtree(tmp_path / "disk", ignore_errors=True)
    chosen.mkdir(parents=True)
    with Library(tmp_path / "library") as library:
        assert (library.cache()[0], library.notices) == (usual, [])


def test_a_cache_that_cannot_be_moved_stays_in_use(indexed, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UserError):
        indexed.move_cache(tmp_path / "file")
    assert indexed.preview(by_name(indexed)["a"].id)
