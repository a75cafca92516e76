"""Changes to the catalog. Each runs off the GUI thread and joins the query's history, for one Undo."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ssrdesk.gui.controllers.lane import Job, Lane, OnFailure
from ssrdesk.gui.look.text import count
from ssrdesk.gui.state.editor import QueryEditor
from ssrdesk.gui.state.event import Event
from ssrdesk.library import Edit, Library, Undo
from ssrdesk.organise.names import clean_name
from ssrdesk.query.model import Query

SAMPLE = 500  # of a large selection, this many photos say what a dialog or a toggle starts from


class Outcome(NamedTuple):
    """How a dialog hears whether what it asked for has happened."""

    done: Callable[[], object]
    failed: OnFailure


class Organiser:
    def __init__(self, library: Library, editor: QueryEditor, lane: Lane, failed: OnFailure) -> None:
        self.changed: Event[[]] = Event()
        self.turned: Event[[]] = Event()
        self.reported: Event[[str]] = Event()
        self.lane, self._library, self._editor, self._failed = lane, library, editor, failed

    def edit(self, ids: Sequence[int], edit: Edit, what: str, outcome: Outcome | None = None) -> None:
        label = f"{what} {count(len(ids), 'photo')}"
        after = self.turned.emit if edit.turn else None
        self._change(label, partial(self._library.edit, ids, edit), outcome, after)

    def rate(self, ids: Sequence[int], stars: int) -> None:
        what = f"Gave {count(stars, 'star')} to" if stars else "Took the stars from"
        self.edit(ids, Edit(rating=stars), what)

    def toggle_favourite(self, ids: Sequence[int]) -> None:
        def toggle() -> Undo:
            already = all(photo.favourite for photo in self._library.photos(ids[:SAMPLE]))
            return self._library.edit(ids, Edit(favourite=not already))

        self._change(f"Changed Favourites by {count(len(ids), 'photo')}", toggle)

    def add_to_album(self, ids: Sequence[int], name: str, outcome: Outcome | None = None) -> None:
        label = f"Added {count(len(ids), 'photo')} to “{name}”" if len(ids) else f"Made the album “{name}”"
        self._change(label, partial(self._library.albums.add, name, ids), outcome)

    def remove_from_album(self, ids: Sequence[int], name: str) -> None:
        label = f"Took {count(len(ids), 'photo')} out of “{name}”"
        self._change(label, partial(self._library.albums.remove, name, ids))

    def delete_album(self, name: str) -> None:
        self._change(f"Deleted the album “{name}”", partial(self._library.albums.delete, name))

    def rename_album(self, old: str, new: str, outcome: Outcome) -> None:
        def follow() -> None:
            cleaned, filters = clean_name(new, "A name"), self._editor.query.filters
            if filters.album in (old, cleaned):
                self._editor.correct_filters(replace(filters, album=cleaned if filters.album == old else old))

        rename = partial(_rename, self._library.albums.rename, old, new)
        self._change(f"Renamed “{old}” to “{new}”", rename, outcome, follow)

    def save_search(self, query: Query, name: str, outcome: Outcome) -> None:
        self._change(f"Saved the search “{name}”", partial(self._library.searches.save, name, query), outcome)

    def delete_search(self, name: str) -> None:
        self._change(f"Deleted the search “{name}”", partial(self._library.searches.delete, name))

    def rename_search(self, old: str, new: str, outcome: Outcome) -> None:
        rename = partial(_rename, self._library.searches.rename, old, new)
        self._change(f"Renamed “{old}” to “{new}”", rename, outcome)

    def _change(
        self,
        label: str,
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
                    for each in filter(None, (outcome and outcome.done, after, self.changed.emit)):
                        each()

            def failed(reason: str) -> None:
                self._editor.forget(change)
                (outcome.failed if outcome else self._failed)(reason)

            self.lane.add(Job(step, done, failed))

        def change(undoing: bool) -> None:
            flip("Undone: " if undoing else "Redone: ")

        self._editor.record(change)
        flip("", outcome)


def _rename(rename: Callable[[str, str], None], old: str, new: str) -> Undo:
    rename(old, new)
    return Undo(partial(_rename, rename, new, old))
