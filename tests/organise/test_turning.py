import io
import itertools
import sqlite3
import sys
from contextlib import closing

import pytest
from PIL import Image

from ssrdesk.library import Edit
from ssrdesk.photos import decode
from ssrdesk.store.items import ItemChanges
from tests.helpers import by_name


def is_tall(jpeg):
    width, height = Image.open(io.BytesIO(jpeg)).size
    return height > width


def test_a_turned_example_is_turned_without_its_stored_preview(indexed):
    photo = by_name(indexed)["a"]
    indexed.edit([photo.id], Edit(turn=90))
    indexed.clear_cache()
    assert is_tall(indexed.preview_of(photo.path))


def test_others_can_write_while_previews_are_turned(indexed, tmp_path, monkeypatch):
    turn_preview = decode.turn_preview

    def write_and_turn(jpeg, degrees):
        with closing(sqlite3.connect(tmp_path / "library/catalog.sqlite", timeout=0)) as other:
            other.execute("BEGIN IMMEDIATE")
        return turn_preview(jpeg, degrees)

    monkeypatch.setattr(decode, "turn_preview", write_and_turn)
    monkeypatch.setattr("ssrdesk.organise.turning.PREVIEWS_AT_ONCE", 2)
    ids = [photo.id for photo in indexed.photos()]
    undo = indexed.edit(ids + ids, Edit(turn=90))
    assert [is_tall(indexed.preview(each)) for each in ids] == [True] * 3
    undo()
    assert [is_tall(indexed.preview(each)) for each in ids] == [False] * 3


def test_a_damaged_preview_does_not_stop_a_turn(indexed):
    with closing(sqlite3.connect(indexed.cache()[0] / "previews.sqlite")) as previews, previews:
        previews.execute("UPDATE previews SET jpeg = x'00'")
    photo = by_name(indexed)["a"].id
    indexed.edit([photo], Edit(turn=90))
    indexed.indexer().run()
    assert is_tall(indexed.preview(photo))


@pytest.mark.parametrize("fault", ["while previews are turned", "while the catalog is written"])
def test_turning_many_photos_is_all_or_nothing(indexed, monkeypatch, fault):
    ids, calls = [photo.id for photo in indexed.photos()], itertools.count()
    owner, name = (decode, "turn_preview") if "previews" in fault else (ItemChanges, "set_edits")
    works = getattr(owner, name)
    monkeypatch.setattr("ssrdesk.organise.turning.PREVIEWS_AT_ONCE", 1)
    monkeypatch.setattr(owner, name, lambda *given: sys.exit() if next(calls) == 2 else works(*given))
    with pytest.raises(SystemExit):
        indexed.edit(ids, Edit(turn=90, rating=3))
    assert {
        (photo.rotation, photo.rating, is_tall(indexed.preview(photo.id))) for photo in indexed.photos()
    } == {(0, None, False)}
    assert (indexed.indexer().run().indexed, len(indexed._store.previews.frame_keys())) == (0, 3)
