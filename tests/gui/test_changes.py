"""An edit makes the window ask again only for what depends on it."""

from dataclasses import replace
from datetime import timedelta

import pytest

from ssrdesk.library import Edit
from ssrdesk.query.model import Filters


def record_reads(user, monkeypatch):
    """The arguments of each call from now on, by the library's method."""
    user.wait()
    calls = {name: [] for name in ("search", "facets", "preview", "duplicates")}

    def recording(name, method):
        return lambda *given: calls[name].append(given) or method(*given)

    for name in calls:
        monkeypatch.setattr(user.library, name, recording(name, getattr(user.library, name)))
    return calls


def test_a_star_loads_its_own_thumbnail_and_nothing_else(user, monkeypatch):
    user.click_photo("cat")
    calls = record_reads(user, monkeypatch)
    user.keys("3")
    cat = user.photo("cat").id
    assert calls == {"search": [], "facets": [], "preview": [(cat,)], "duplicates": []}
    assert user.workspace.thumbnails.get(cat).photo.rating == 3


def test_a_star_searches_again_under_a_filter_by_stars(user):
    user.select("cat", "coffee")
    user.keys("3")
    user.wait()
    user.workspace.editor.set_filters(Filters(rating=3))
    user.click_photo("cat")
    user.keys("2")
    assert user.shown() == ["coffee"]
    user.keys("Ctrl+Z")
    assert sorted(user.shown()) == ["cat", "coffee"]


@pytest.mark.parametrize(
    ("edit", "read"),
    [
        (Edit(caption="Tom"), {"preview"}),
        (Edit(add_tags=("pet",)), {"facets"}),
        (Edit(favourite=True), {"preview", "facets"}),
        (Edit(shift=timedelta(seconds=1)), {"preview", "facets", "search"}),
    ],
    ids=["caption", "tag", "favourite", "date"],
)
def test_what_each_edit_reads_again(user, monkeypatch, edit, read):
    calls = record_reads(user, monkeypatch)
    user.workspace.organiser.edit([user.photo("cat").id], edit, "Edited")
    user.wait()
    assert {name for name, made in calls.items() if made} == read


def test_a_caption_is_found_by_the_words_on_show(user):
    editor = user.workspace.editor
    editor.set_query(replace(editor.query, words="sleepy"))
    assert user.shown() == []
    user.workspace.organiser.edit([user.photo("cat").id], Edit(caption="Sleepy"), "Edited")
    assert user.shown() == ["cat"]


def test_duplicates_are_not_grouped_again_for_a_star_or_on_return(traveller, monkeypatch):
    user = traveller
    user.browse("Duplicates")
    user.click_photo("rocket")
    calls = record_reads(user, monkeypatch)
    user.keys("5")
    user.workspace.reread()
    user.wait()
    assert calls["duplicates"] == [] and user.selected() == ["rocket"]
