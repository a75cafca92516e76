"""Changes to the catalog. Each runs off the GUI thread and joins the query's history, for one Undo."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce
from operator import or_
from typing import NamedTuple

from ssrdesk.changes import Aspect, CatalogChange
from ssrdesk.gui.controllers.lane import Job, Lane, OnFailure
from ssrdesk.gui.look.text import count
from ssrdesk.gui.state.editor import QueryEditor
from ssrdesk.gui.state.event import Event
from ssrdesk.library import Edit, Library, Undo
from ssrdesk.organise.names import clean_name
from ssrdesk.query.model import Query

SAMPLE = 500  # of a large selection, this many photos say what a dialog or a toggle starts from
_ALBUMS, _SEARCHES = CatalogChange(Aspect.ALBUMS), CatalogChange(Aspect.SEARCHES, ())


class Outcome(NamedTuple):
    """How a dialog hears whether what it asked for has happened."""

    done: Callable[[], object]
    failed: OnFailure


class Organiser:
    def __init__(self, library: Library, editor: QueryEditor, lane: Lane, failed: OnFailure) -> None:
        self.catalog_changed: Event[[CatalogChange]] = Event()
        self.reported: Event[[str]] = Event()
        self.lane, self._library, self._editor, self._failed = lane, library, editor, failed

    def edit(self, ids: Sequence[int], edit: Edit, what: str, outcome: Outcome | None = None) -> None:
        label = f"{what} {count(len(ids), 'photo')}"
        self._change(
            label, CatalogChange(_aspects_of(edit), ids), partial(self._library.edit, ids, edit), outcome
        )

    def rate(self, ids: Sequence[int], stars: int) -> None:
        what = f"Gave {count(stars, 'star')} to" if stars else "Took the stars from"
        self.edit(ids, Edit(rating=stars), what)

    def toggle_favourite(self, ids: Sequence[int]) -> None:
        def toggle() -> Undo:
            already = all(photo.favourite for photo in self._library.photos(ids[:SAMPLE]))
            return self._library.edit(ids, Edit(favourite=not already))

        self._change(
            f"Changed Favourites by {count(len(ids), 'photo')}", CatalogChange(Aspect.FAVOURITE, ids), toggle
        )

    def add_to_album(self, ids: Sequence[int], name: str, outcome: Outcome | None = None) -> None:
        label = f"Added {count(len(ids), 'photo')} to “{name}”" if len(ids) else f"Made the album “{name}”"
        self._change(
            label, CatalogChange(Aspect.ALBUMS, ids), partial(self._library.albums.add, name, ids), outcome
        )

    def remove_from_album(self, ids: Sequence[int], name: str) -> None:
        label = f"Took {count(len(ids), 'photo')} out of “{name}”"
        self._change(
            label, CatalogChange(Aspect.ALBUMS, ids), partial(self._library.albums.remove, name, ids)
        )

    def delete_album(self, name: str) -> None:
        self._change(f"Deleted the album “{name}”", _ALBUMS, partial(self._library.albums.delete, name))

    def rename_album(self, old: str, new: str, outcome: Outcome) -> None:
        def follow() -> None:
            cleaned, filters = clean_name(new, "A name"), self._editor.query.filters
            if filters.album in (old, cleaned):
                self._editor.correct_filters(replace(filters, album=cleaned if filters.album == old else old))

        rename = partial(_rename, self._library.albums.rename, old, new)
        self._change(f"Renamed “{old}” to “{new}”", _ALBUMS, rename, outcome, follow)

    def leave_deleted_album(self, albums: Sequence[str]) -> None:
        filters = self._editor.query.filters
        if filters.album and filters.album not in albums and self.lane.idle:
            self._editor.correct_filters(filters.without("album"))

    def save_search(self, query: Query, name: str, outcome: Outcome) -> None:
        self._change(
            f"Saved the search “{name}”",
            _SEARCHES,
            partial(self._library.searches.save, name, query),
            outcome,
        )

    def delete_search(self, name: str) -> None:
        self._change(f"Deleted the search “{name}”", _SEARCHES, partial(self._library.searches.delete, name))

    def rename_search(self, old: str, new: str, outcome: Outcome) -> None:
        rename = partial(_rename, self._library.searches.rename, old, new)
        self._change(f"Renamed “{old}” to “{new}”", _SEARCHES, rename, outcome)

    def _change(
        self,
        label: str,
        affected: CatalogChange,
        make: Callable[[], Undo],
        outcome: Outcome | None = None,
        after: Callable[[], object] | None = None,  # when it is made, undone or redone
    ) -> None:
        """It enters the history at once, so that a quick Undo finds it and waits its turn on the lane."""
        steps = [make]  # what to do next; nothing, once a step has failed

        def step() -> bool:
            if steps:
                steps.append(steps.pop()())
            return bool(steps)

        def flip(prefix: str, outcome: Outcome | None = None) -> None:
            def done(happened: bool) -> None:
                if happened:
                    self.reported.emit(prefix + label)
                    for each in filter(None, (outcome and outcome.done, after)):
                        each()
                    self.catalog_changed.emit(affected)

            def failed(reason: str) -> None:
                self._editor.forget(change)
                (outcome.failed if outcome else self._failed)(reason)

            self.lane.add(Job(step, done, failed))

        def change(undoing: bool) -> None:
            flip("Undone: " if undoing else "Redone: ")

        self._editor.record(change)
        flip("", outcome)


def _aspects_of(edit: Edit) -> Aspect:
    is_changed = {
        Aspect.RATING: edit.rating is not None,
        Aspect.FAVOURITE: edit.favourite is not None,
        Aspect.CAPTION: edit.caption is not None,
        Aspect.TAGS: edit.add_tags or edit.remove_tags,
        Aspect.DATE: edit.taken or edit.shift or "taken" in edit.revert,
        Aspect.PLACE: edit.place or "place" in edit.revert,
        Aspect.PICTURE: edit.turn,
    }
    return reduce(or_, filter(is_changed.get, is_changed), Aspect.NOTHING)


def _rename(rename: Callable[[str, str], None], old: str, new: str) -> Undo:
    rename(old, new)
    return Undo(partial(_rename, rename, new, old))
