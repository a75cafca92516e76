import os
from pathlib import Path

import pytest

from ssrdesk.errors import UserError
from ssrdesk.library import Mark
from ssrdesk.query.model import Filters, Query, Term
from tests.helpers import by_name, ranked, write_photo


def saved(library, name):
    return dict(library.searches.all())[name]


def test_a_saved_search_follows_names_however_they_are_typed(indexed, photos):
    indexed.teach("My dog", [Mark(photos / "a.jpg")])
    indexed.albums.add("Our trip")
    indexed.searches.save(
        "S", Query(((Term("My dog"),),), filters=Filters(album="Our trip", category="my dog"))
    )
    indexed.rename_icon(" my  DOG", "Rex")
    indexed.albums.rename("our  trip ", "Rome")
    assert saved(indexed, "S") == Query(((Term("Rex"),),), filters=Filters(album="Rome", category="Rex"))


@pytest.mark.parametrize("query", [Query(words="caf\udce9"), Query(filters=Filters(rating=9))])
def test_a_search_that_could_not_be_read_back_is_not_saved(fresh, query):
    before = fresh.searches.all()
    with pytest.raises(UserError):
        fresh.searches.save("S", query)
    assert fresh.searches.all() == before


def test_a_saved_folder_does_not_depend_on_the_working_folder(fresh, photos, monkeypatch):
    monkeypatch.chdir(photos)
    fresh.searches.save("S", Query(filters=Filters(folder=Path("trip"))))
    assert saved(fresh, "S").filters.folder == photos / "trip"


@pytest.mark.skipif(os.name != "posix", reason="links need a privilege")
def test_a_linked_folder_can_be_browsed_and_excluded(fresh, photos, tmp_path):
    write_photo(tmp_path / "elsewhere/d.jpg", 9)
    (photos / "link").symlink_to(tmp_path / "elsewhere")
    fresh.indexer().run()
    assert photos / "link" in fresh.facets().folders
    assert ranked(fresh, filters=Filters(folder=photos / "link")) == ["d"]
    fresh.exclude_folder(photos / "link")
    assert by_name(fresh)["d"].state == "missing"
    fresh.indexer().run()
    assert by_name(fresh)["d"].state == "missing"


def test_a_folder_added_for_itself_stays_inside_an_excluded_one(fresh, photos):
    fresh.add_folder(write_photo(photos / "trip/best/d.jpg", 9).parent)
    fresh.indexer().run()
    fresh.exclude_folder(photos / "trip")
    assert sorted(ranked(fresh)) == ["a", "b", "d"]
    fresh.indexer().run()
    assert sorted(ranked(fresh)) == ["a", "b", "d"]
