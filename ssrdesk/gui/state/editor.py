"""The query being edited, its history, and the tools in the user's hand."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ssrdesk.gui.state.event import Event
from ssrdesk.query.model import Box, Conjunct, Query, Term

BLANK = Query(layout=((),))


class _Step(NamedTuple):
    query: Query
    tab: int  # the conjunct on show


class QueryEditor:
    def __init__(self) -> None:
        self.changed: Event[[]] = Event()
        self.brush: str | None = None  # the icon that drawing makes
        self.brush_is_fresh = False  # just picked: the next drag draws, even on top of a box
        self.negating = False  # the next box that is drawn or clicked gets crossed out
        self.selected: int | None = None  # an index into `terms`
        self._now = _Step(BLANK, 0)
        self._past: list[_Step] = []
        self._future: list[_Step] = []
        self._before_gesture: _Step | None = None

    @property
    def query(self) -> Query:
        return self._now.query

    @property
    def tab(self) -> int:
        return self._now.tab

    @property
    def terms(self) -> Conjunct:
        return self.query.layout[self.tab]

    # Tools

    def pick(self, icon: str) -> None:
        self.brush, self.brush_is_fresh, self.selected = icon, True, None
        self.changed.emit()

    def set_negating(self, negating: bool) -> None:
        self.negating = negating
        self.changed.emit()

    def select(self, index: int | None) -> None:
        self.selected = index
        self.changed.emit()

    def new_term(self, box: Box) -> Term:
        assert self.brush is not None
        return Term(self.brush, box, self.negating)

    # Terms of the conjunct on show

    def set_terms(self, terms: Iterable[Term], selected: int | None = None) -> None:
        layout = list(self.query.layout)
        layout[self.tab] = tuple(terms)
        self._go(replace(self.query, layout=tuple(layout)), self.tab, selected)

    def add_term(self, box: Box) -> None:
        term = self.new_term(box)
        self.brush_is_fresh = self.negating = False
        self.set_terms((*self.terms, term), len(self.terms))

    def place_term(self, index: int, box: Box) -> None:
        self._replace_term(index, replace(self.terms[index], box=box))

    def negate_term(self, index: int) -> None:
        self.negating = False
        self._replace_term(index, replace(self.terms[index], negated=not self.terms[index].negated))

    def remove_term(self, index: int) -> None:
        self.set_terms(self.terms[:index] + self.terms[index + 1 :])

    def _replace_term(self, index: int, term: Term) -> None:
        self.set_terms((*self.terms[:index], term, *self.terms[index + 1 :]), index)

    # Conjuncts

    def show_tab(self, tab: int) -> None:
        self._go(self.query, tab)

    def add_tab(self) -> None:
        self._go(replace(self.query, layout=(*self.query.layout, ())), len(self.query.layout))

    def reset_tab(self) -> None:
        """Removes the conjunct on show, or empties it if it is the only one."""
        layout = self.query.layout[: self.tab] + self.query.layout[self.tab + 1 :] or BLANK.layout
        self._go(replace(self.query, layout=layout), min(self.tab, len(layout) - 1))

    # The whole query

    def set_examples(self, paths: Iterable[Path]) -> None:
        self._go(replace(self.query, like=tuple(dict.fromkeys(paths))), self.tab, self.selected)

    def start_over(self, like: Iterable[Path] = ()) -> None:
        self.end_gesture()
        self._go(replace(BLANK, like=tuple(like)), 0)

    # History

    @property
    def can_undo(self) -> bool:
        return bool(self._past) and not self.in_gesture

    @property
    def can_redo(self) -> bool:
        return bool(self._future) and not self.in_gesture

    def undo(self) -> None:
        if self.can_undo:
            self._future.append(self._now)
            self._restore(self._past.pop())

    def redo(self) -> None:
        if self.can_redo:
            self._past.append(self._now)
            self._restore(self._future.pop())

    @property
    def in_gesture(self) -> bool:
        return self._before_gesture is not None

    def begin_gesture(self) -> None:
        """Everything until `end_gesture` is one step of history."""
        self._before_gesture = self._before_gesture or self._now

    def end_gesture(self) -> None:
        if before := self._before_gesture:
            self._before_gesture = None
            self._remember(before)
            self.brush_is_fresh = self.negating = False
            self.changed.emit()

    def cancel_gesture(self) -> None:
        if before := self._before_gesture:
            self._before_gesture = None
            self._restore(before)

    def _go(self, query: Query, tab: int, selected: int | None = None) -> None:
        before, self._now, self.selected = self._now, _Step(query, tab), selected
        if not self.in_gesture:
            self._remember(before)
        self.changed.emit()

    def _remember(self, before: _Step) -> None:
        if before.query != self.query:
            self._past.append(before)
            self._future.clear()

    def _restore(self, step: _Step) -> None:
        self._now, self.selected = step, None
        self.changed.emit()
