import json
from datetime import date, datetime, timedelta

import pytest
from PIL import Image

from ssrdesk.errors import UserError
from ssrdesk.library import Edit
from ssrdesk.photos.decode import open_preview
from ssrdesk.query.model import Filters
from tests.helpers import by_name, matching, ranked, retouch, run, scan_steps

AWKWARD = '<b>Zoë</b> & "Tom"; DROP TABLE photos; -- 100% \\ 🐕'


def edit(library, name, **changes):
    return library.edit([by_name(library)[name].id], Edit(**changes))


def test_annotations_are_stored_searched_and_undone(indexed):
    undo = edit(indexed, "a", rating=4, favourite=True, caption=AWKWARD, add_tags=("Old  town", "x"))
    photo = by_name(indexed)["a"]
    assert (photo.rating, photo.favourite, photo.caption, photo.tags) == (4, True, AWKWARD, ("Old town", "x"))
    for filters in (Filters(rating=4), Filters(favourites=True), Filters(tag="OLD TOWN")):
        assert matching(indexed, filters=filters) == {"a"}
    assert (
        matching(indexed, filters=Filters(rating=5)) == matching(indexed, filters=Filters(tag="old")) == set()
    )
    assert matching(indexed, words="zoe town") == {"a"}

    redo = undo()
    cleared = by_name(indexed)["a"]
    assert (cleared.rating, cleared.favourite, cleared.caption, cleared.tags) == (None, False, None, ())
    redo()
    assert by_name(indexed)["a"] == photo


def test_undo_leaves_a_later_edit_alone(indexed):
    undo = edit(indexed, "a", rating=2)
    edit(indexed, "a", caption="later")
    undo()
    assert (by_name(indexed)["a"].rating, by_name(indexed)["a"].caption) == (None, "later")


def test_edits_follow_a_photo_that_is_moved_and_then_edited(indexed, photos):
    edit(indexed, "a", rating=5)
    indexed.albums.add("Best", [by_name(indexed)["a"].id])
    (photos / "a.jpg").rename(photos / "trip/z.jpg")
    indexed.indexer().run()
    retouch(photos / "trip/z.jpg")
    indexed.indexer().run()
    assert (by_name(indexed)["z"].rating, by_name(indexed)["z"].albums) == (5, ("Best",))


def test_a_photo_can_be_annotated_before_it_is_read(fresh):
    list(scan_steps(fresh))
    edit(fresh, "a", rating=3, turn=90)
    fresh.indexer().run()
    photo = by_name(fresh)["a"]
    assert (photo.rating, photo.width, open_preview(fresh.preview(photo.id)).size) == (3, 64, (64, 96))


def test_correcting_a_date(indexed):
    before = by_name(indexed)["a"].taken
    edit(indexed, "a", taken=datetime(1961, 4, 12, 23, 30))
    edit(indexed, "a", shift=timedelta(hours=1))
    photo = by_name(indexed)["a"]
    assert (photo.taken, photo.taken_source) == (datetime(1961, 4, 13, 0, 30), "corrected")
    assert matching(indexed, filters=Filters(until=date(1961, 4, 13))) == {"a"}
    assert indexed.facets().months[1961, 4] == 1
    edit(indexed, "a", revert=("taken",))
    assert by_name(indexed)["a"].taken == before


def test_correcting_a_place_names_the_town_offline(indexed):
    undo = edit(indexed, "a", place=(48.8584, 2.2945))  # nearer to a district than to the centre
    edit(indexed, "b", place=(-30, -120))  # the open Pacific
    assert indexed.facets().places == {("France", "Paris"): 1}
    assert matching(indexed, filters=Filters(country="france", town="PARIS")) == {"a"}
    assert matching(indexed, words="paris") == {"a"}
    undo()
    assert (by_name(indexed)["a"].town, indexed.facets().places) == (None, {})


def test_finding_a_town_by_name(indexed):
    assert [indexed.find_towns(name)[0].region for name in ("paris", "Paris, texas")] == [
        "Île-de-France",
        "Texas",
    ]


def test_a_turned_photo_is_searched_as_turned_even_with_its_drive_away(
    fresh, photos, sample_folder, tmp_path
):
    Image.open(sample_folder / "flower-left.jpg").rotate(90, expand=True).save(photos / "scan.jpg")
    fresh.indexer().run()
    edit(fresh, "scan", turn=90)
    photo = by_name(fresh)["scan"]
    assert (photo.width, photo.height) == fresh.picture(photo.id).size == (720, 400)
    photos.rename(tmp_path / "away")
    assert fresh.indexer().run().indexed == 1
    assert ranked(fresh, "Foliage:Floral@left and Animal@right")[0] == "scan"
    assert "scan" in matching(fresh, "Animal@right")


@pytest.mark.parametrize(
    "bad",
    [{"rating": 6}, {"turn": 45}, {"place": (91, 0)}, {"add_tags": (" ",)}, {"shift": timedelta(days=1e5)}],
)
def test_a_bad_edit_changes_nothing(indexed, bad):
    before = by_name(indexed)
    with pytest.raises(UserError):
        indexed.edit([photo.id for photo in before.values()], Edit(caption="never", **bad))
    assert by_name(indexed) == before


def test_set_on_the_command_line(indexed, photos, tmp_path):
    library = tmp_path / "library"
    options = ["--rating", 5, "--caption", AWKWARD, "--tag", "sea", "--tag", "sun", "--album", "Été 2019"]
    assert (
        run(library, "set", photos / "a.jpg", photos / "b.jpg", *options, "--place", "Lisbon").returncode == 0
    )
    first = json.loads(run(library, "list", "--json").stdout.splitlines()[0])
    expected = {
        "rating": 5,
        "caption": AWKWARD,
        "tags": ["sea", "sun"],
        "albums": ["Été 2019"],
        "town": "Lisbon",
    }
    assert first.items() >= expected.items()
    assert len(run(library, "search", "--album", "été 2019", "--rating", 5).stdout.splitlines()) == 2

    refused = run(library, "set", photos / "trip/c.jpg", tmp_path / "other.jpg", "--rating", 1)
    assert "not in the library" in refused.stderr
    assert by_name(indexed)["c"].rating is None


def test_undo_leaves_alone_what_was_done_later(indexed):
    a, b = by_name(indexed)["a"].id, by_name(indexed)["b"].id
    edit(indexed, "a", add_tags=("old",))
    undos = [
        edit(indexed, "a", add_tags=("first",), remove_tags=("old",), rating=1, turn=90),
        indexed.albums.add("New", [a]),
    ]
    edit(indexed, "a", add_tags=("later",), rating=4, turn=180)
    indexed.albums.add("New", [b])
    redos = [undo() for undo in undos]
    photo = indexed.photo(a)
    assert (set(photo.tags), photo.rating, photo.rotation, indexed.albums.all()) == (
        {"old", "later"},
        4,
        180,
        [("New", 1)],
    )
    redos[0]()
    assert set(indexed.photo(a).tags) == {"first", "later"}
