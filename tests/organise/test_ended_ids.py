"""An id ends when its photo turns out to be one with another."""

import shutil

import pytest

from ssrdesk.errors import UserError
from ssrdesk.library import Edit
from tests.identity.pictures import save, scene


@pytest.fixture
def ids(shelf):
    """Of a starred photo, and of a bare copy of it."""
    save(shelf / "a.jpg", scene(1))
    original = shelf.star("a.jpg")
    shutil.copy(shelf / "a.jpg", shelf / "b.jpg")
    return [original, shelf.shown()["b.jpg"].id]


@pytest.mark.parametrize("action", ["edit", "album", "export", "sidecars", "trash"])
def test_work_on_an_id_that_has_ended_is_refused_whole(shelf, ids, action):
    library = shelf.library
    (shelf / "a.jpg").unlink()
    before = shelf.shown(), library.albums.all(), set(shelf.folder.iterdir())
    with pytest.raises(UserError, match="A photo is no longer in the library"):
        {
            "edit": lambda: library.edit(ids, Edit(caption="typed", turn=90)),
            "album": lambda: library.albums.add("New", ids),
            "export": lambda: library.export(ids, shelf.folder),
            "sidecars": lambda: library.write_sidecars(ids),
            "trash": lambda: library.trash(ids),
        }[action]()
    assert (shelf.shown(), library.albums.all(), set(shelf.folder.iterdir())) == before


def test_an_undo_does_what_it_still_can(shelf, ids):
    library = shelf.library
    library.albums.add("Both", ids)
    undos = [library.albums.remove("Both", ids), library.edit(ids, Edit(caption="typed"))()]
    (shelf / "a.jpg").unlink()
    assert [photo.id for photo in shelf.shown().values()] == ids[:1]
    for undo in undos:
        undo()
    assert (library.photo(ids[0]).caption, set(library.photo(ids[0]).albums)) == ("typed", {"Best", "Both"})
