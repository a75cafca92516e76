"""The photos on show and which are selected. Photos are known by id, because rows change with each search."""

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.gui.state.event import Event
from ssrdesk.gui.state.sections import Sections
from ssrdesk.gui.state.view import ViewModel
from ssrdesk.library import Group, Order, Results
from ssrdesk.query.model import Query

FEW_MATCHES = 200  # with no more than these, the weaker ones follow unasked
MOST_UNASKED = 500  # the whole library would leave the matches one pixel of the scroll bar
_NONE: Array = np.empty(0, np.int64)


class PhotoList:
    def __init__(self) -> None:
        self.changed: Event[[]] = Event()
        self.selection_changed: Event[[]] = Event()
        self.query: Query | None = None  # what `results` or `error` answers
        self.view: ViewModel | None = None  # if they are a view's instead
        self.order: Order = "best"
        self.results: Results | None = None
        self.sections: Sections | None = None
        self.error: str | None = None
        self._wants_weaker: bool | None = None  # None until the user says
        self.current: int | None = None  # the photo that the keyboard is on
        self._range_start: int | None = None
        self._selected: Array = np.zeros(0, bool)  # by id, so that select-all stays cheap
        self._selected_ids = _NONE

    @property
    def ranked(self) -> bool:
        return self.query is not None and self.query.ranks

    @property
    def grouped(self) -> bool:
        """Whether these are the duplicates."""
        return self.sections is not None and self.sections.groups is not None

    @property
    def groups(self) -> list[Group]:
        return (self.sections and self.sections.groups) or []

    @property
    def matches(self) -> int:
        return self.results.matches if self.results else 0

    @property
    def weaker(self) -> int:
        return len(self.results.ids) - self.matches if self.results else 0

    @property
    def shows_weaker(self) -> bool:
        if self.results is None or not self.weaker:
            return False
        if self._wants_weaker is not None:
            return self._wants_weaker
        # Words that are only looked up in names and captions are there or not: no other photo is close.
        is_close = self.results.scores[self.matches] > 0 or not (self.query and self.query.words.strip())
        return self.matches <= FEW_MATCHES and bool(is_close)

    @property
    def only_closest(self) -> bool:
        """Nothing matches, and these are on show instead."""
        return self.shows_weaker and not self.matches

    @property
    def matching_ids(self) -> Array:
        return self.results.ids[: self.matches] if self.results else _NONE

    @property
    def ids(self) -> Array:
        if self.results is None or not self.shows_weaker:
            return self.matching_ids
        return self.results.ids if self._wants_weaker else self.results.ids[: self.matches + MOST_UNASKED]

    def row_of(self, photo_id: int | None) -> int | None:
        if photo_id is None:
            return None
        rows = np.flatnonzero(self.ids == photo_id)
        return int(rows[0]) if len(rows) else None

    def answer(
        self,
        query: Query,
        results: Results | None,
        error: str | None = None,
        order: Order = "best",
        sections: Sections | None = None,
        view: ViewModel | None = None,
    ) -> None:
        """A newer answer to the same query keeps the selection."""
        row = self.row_of(self.current)
        if query != self.query or view is not self.view:
            row = None
            self._selected = np.zeros(0, bool)
            self.current = self._range_start = None
            self._wants_weaker = None
        self.query, self.results, self.error, self.order = query, results, error, order
        self.sections, self.view = sections, view
        if results and len(results.ids):
            self._selected = np.pad(self._selected, (0, max(0, results.ids.max() + 1 - len(self._selected))))
        if row is not None and len(self.ids) and self.row_of(self.current) is None:
            self.current = int(self.ids[min(row, len(self.ids) - 1)])  # the keyboard stays where it was
        self._announce(self.changed)

    def show_weaker(self, shown: bool) -> None:
        self._wants_weaker = shown
        self._announce(self.changed)

    def is_selected(self, photo_id: int) -> bool:
        return bool(self._selected[photo_id])

    def selected_ids(self) -> Array:
        """In the order shown."""
        return self._selected_ids

    def select_only(self, photo_id: int) -> None:
        self._selected[:] = False
        self.toggle(photo_id)

    def toggle(self, photo_id: int) -> None:
        self._selected[photo_id] ^= True
        self._range_start = photo_id
        self.set_current(photo_id)

    def extend_to(self, photo_id: int) -> None:
        start, end = self.row_of(self._range_start), self.row_of(photo_id)
        if start is None or end is None:
            self.select_only(photo_id)
            return
        self._selected[:] = False
        self._selected[self.ids[min(start, end) : max(start, end) + 1]] = True
        self.set_current(photo_id)

    def set_current(self, photo_id: int) -> None:
        self.current = photo_id
        self._announce(self.selection_changed)

    def select_all(self) -> None:
        """The matches. The weaker ones are the whole rest of the library."""
        self.select(self.matching_ids)

    def select(self, ids: Array) -> None:
        self._selected[:] = False
        self._selected[ids[ids < len(self._selected)]] = True
        self._announce(self.selection_changed)

    def select_none(self) -> None:
        self._selected[:] = False
        self._announce(self.selection_changed)

    def _announce(self, event: Event[[]]) -> None:
        self._selected_ids = self.ids[self._selected[self.ids]] if self._selected.any() else _NONE
        event.emit()
