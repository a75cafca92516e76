"""Albums, saved searches and folders."""

import shutil
from datetime import date

import pytest
from hypothesis import given

from ssrdesk.errors import UserError
from ssrdesk.library import Edit, Mark
from ssrdesk.query.expression import parse_layout
from ssrdesk.query.json_form import query_from_fields, query_to_fields
from ssrdesk.query.model import Filters, Query
from tests.helpers import by_name, matching, names, ranked
from tests.query.strategies import layouts


def test_albums_with_undo(indexed):
    a, b, _ = (photo.id for photo in indexed.photos())
    indexed.albums.add("Best <b>", [a])
    undo = indexed.albums.add("best  <B>", [a, b])
    assert indexed.albums.all() == [("Best <b>", 2)]
    undo()
    assert matching(indexed, filters=Filters(album="Best <b>")) == {"a"}
    undo = indexed.albums.delete("best <b>")
    assert (indexed.albums.all(), len(ranked(indexed))) == ([], 3)
    undo()
    assert indexed.albums.all() == [("Best <b>", 1)]


def test_a_misspelt_album_gets_a_suggestion(indexed):
    indexed.albums.add("Holidays")
    with pytest.raises(UserError, match="Did you mean 'Holidays'"):
        ranked(indexed, filters=Filters(album="Holydays"))


def test_a_category_narrows_a_search(library):
    assert matching(library, "Foliage:Floral", filters=Filters(category="Animal")) == {
        "flower-left",
        "flower-right",
    }


def test_a_newcomer_has_starter_searches_that_work(library):
    starters = dict(library.searches.all())
    assert {"Beach", "Portrait", "City skyline"} <= starters.keys()
    found = {name: names(library, library.search(query).ids[:1]) for name, query in starters.items()}
    assert found["Portrait"] == ["astronaut"]


@given(layouts)
def test_a_query_survives_being_saved(layout):
    filters = Filters(
        since=date(2020, 1, 2), rating=3, favourites=True, album="A", town="Łódź", collapse=True
    )
    query = Query(layout, similar="layout", words="a dog", keywords=("sky",), filters=filters)
    assert query_from_fields(query_to_fields(query)) == query


def test_a_saved_search_follows_renamed_icons_and_albums(library, sample_folder):
    library.teach("Chelsea", [Mark(sample_folder / "cat.jpg")])
    library.albums.add("Old", [by_name(library)["cat"].id])
    undo = library.searches.save("Mine", Query(parse_layout("Chelsea"), filters=Filters(album="Old")))
    library.rename_icon("chelsea", "Mieze")
    library.albums.rename("old", "New")
    assert names(library, library.search(dict(library.searches.all())["Mine"]).ids) == ["cat"]
    undo()
    assert "Mine" not in dict(library.searches.all())


def test_facets(indexed, photos):
    facets = indexed.facets()
    assert (facets.total, facets.folders) == (3, {photos: 2, photos / "trip": 1})
    assert matching(indexed, filters=Filters(folder=photos / "trip")) == {"c"}


def test_a_removed_folder_keeps_its_stars_for_when_it_is_added_again(indexed, photos):
    starred = by_name(indexed)["a"].id
    indexed.edit([starred], Edit(rating=5))
    indexed.remove_folder(photos)
    indexed.indexer().run()
    assert (indexed.folders(), by_name(indexed), ranked(indexed)) == ([], {}, [])
    assert not len(indexed._store.previews.frame_keys())
    indexed.add_folder(photos)
    indexed.indexer().run()
    assert (by_name(indexed)["a"].rating, len(ranked(indexed, "Sky"))) == (5, 3)
    assert indexed.preview(starred)


def test_excluding_a_folder(indexed, photos):
    indexed.exclude_folder(photos / "trip")
    assert sorted(ranked(indexed)) == ["a", "b"]
    indexed.indexer().run()
    assert sorted(ranked(indexed)) == ["a", "b"]
    indexed.exclude_folder(photos / "trip", False)
    assert (indexed.indexer().run().indexed, len(ranked(indexed))) == (1, 3)


def test_relocating_a_folder(indexed, photos, tmp_path, sample_folder):
    moved = shutil.move(photos, tmp_path / "moved")
    with pytest.raises(UserError, match="does not have the photos"):
        indexed.relocate_folder(photos, sample_folder)
    indexed.relocate_folder(photos, moved)
    assert by_name(indexed)["a"].path == moved / "a.jpg"
    assert indexed.indexer().run().indexed == 0


def test_moving_and_clearing_the_cache(indexed, tmp_path):
    (tmp_path / "big disk").mkdir()
    (tmp_path / "library/cache/not ours.txt").write_text("kept")
    indexed.move_cache(tmp_path / "big disk")
    assert indexed.cache()[0].parent == tmp_path / "big disk"
    assert [path.name for path in (tmp_path / "library/cache").iterdir()] == ["not ours.txt"]
    assert (indexed.indexer().run().indexed, len(ranked(indexed, "Sky"))) == (0, 3)
    before = indexed.cache()[1]
    indexed.clear_cache()
    assert indexed.cache()[1] < before
    assert indexed.indexer().run().indexed == 3


def test_a_saved_search_follows_its_example_and_its_folder(indexed, photos, tmp_path):
    indexed.searches.save("Mine", Query(like=(photos / "a.jpg",), filters=Filters(folder=photos / "trip")))
    (photos / "a.jpg").rename(photos / "renamed.jpg")
    indexed.indexer().run()
    indexed.relocate_folder(photos, photos.rename(tmp_path / "moved"))
    assert names(indexed, indexed.search(dict(indexed.searches.all())["Mine"]).ids) == ["c"]
