"""The query being edited, and the tools in the user's hand."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Literal

from ssrdesk.gui.state.event import Event
from ssrdesk.gui.state.history import Change, History, Step
from ssrdesk.gui.state.qualifiers import ALONE, colour_of, is_colour_alone, with_colour_toggled
from ssrdesk.query.model import Box, Conjunct, Count, Filters, Query, Shape, Term
from ssrdesk.query.subject import Subject

BLANK = Query(layout=((),), fit=True)


class QueryEditor:
    """Its queries know the user's icons by id, so a rename changes none of them."""

    def __init__(self) -> None:
        self.changed: Event[[]] = Event()
        self.brush: Term | None = None  # what drawing makes, but for its box
        self.brush_is_fresh = False  # just picked: the next drag draws, even on top of a box
        self.negating = False  # the next box that is drawn or clicked gets crossed out
        self.selected: int | None = None  # an index into `terms`
        self._now = Step(BLANK, 0)
        self._history = History()
        self._before_gesture: Step | None = None
        self._typing = False  # the last step of history is words that are still being typed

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

    def pick(self, subject: Subject) -> None:
        """A colour that has been chosen but not drawn yet goes with it: red, then Car, is a red car."""
        brush, waiting = Term.about(subject), self.brush if self.brush_is_fresh else None
        if waiting and is_colour_alone(waiting) and not is_colour_alone(brush):
            brush = replace(brush, colour=colour_of(waiting))
        self.brush, self.brush_is_fresh, self.selected = brush, True, None
        self.changed.emit()

    def pick_colour(self) -> None:
        """As an icon of its own: the colour that is chosen, or else the first."""
        term = self.term_in_hand
        self.pick(ALONE[(term and colour_of(term)) or next(iter(ALONE))])

    def put_brush_down(self) -> None:
        self.brush, self.brush_is_fresh = None, False
        self.changed.emit()

    def set_negating(self, negating: bool) -> None:
        self.negating = negating
        self.changed.emit()

    def select(self, index: int | None) -> None:
        self.selected = index
        self.changed.emit()

    @property
    def term_in_hand(self) -> Term | None:
        """What a colour or a count is given to: the selected box, or else the next one drawn."""
        return self.brush if self.selected is None else self.terms[self.selected]

    def toggle_colour(self, colour: str) -> None:
        if term := self.term_in_hand:
            self._qualify(with_colour_toggled(term, colour))
        else:
            self.pick(ALONE[colour])

    def toggle_count(self, count: Count | None) -> None:
        if term := self.term_in_hand:
            self._qualify(replace(term, count=None if term.count == count else count))

    def _qualify(self, term: Term) -> None:
        if self.selected is not None:
            self._reset_box(self.selected, term)
        elif term == self.brush and is_colour_alone(term):
            self.put_brush_down()
        else:
            self.brush, self.brush_is_fresh = term, True
            self.changed.emit()

    def use_brush(self, box: Box) -> Term:
        """Its colour and count are for one box only."""
        assert self.brush is not None
        term, self.brush = replace(self.brush, box=box, negated=self.negating), Term.about(self.brush.subject)
        return term

    # Terms of the conjunct on show

    def set_terms(self, terms: Iterable[Term], selected: int | None = None) -> None:
        layout = list(self.query.layout)
        layout[self.tab] = tuple(terms)
        self._go(replace(self.query, layout=tuple(layout)), self.tab, selected)

    def add_term(self, box: Box) -> None:
        term = self.use_brush(box)
        self.brush_is_fresh = self.negating = False
        self.set_terms((*self.terms, term), len(self.terms))

    def set_box(self, index: int, box: Box) -> None:
        self._reset_box(index, replace(self.terms[index], box=box))

    def negate_term(self, index: int) -> None:
        self.negating = False
        self._reset_box(index, replace(self.terms[index], negated=not self.terms[index].negated))

    def remove_term(self, index: int) -> None:
        self.set_terms(self.terms[:index] + self.terms[index + 1 :])

    def _reset_box(self, index: int, term: Term) -> None:
        self.set_terms((*self.terms[:index], term, *self.terms[index + 1 :]), index)

    # Conjuncts

    def show_tab(self, tab: int) -> None:
        self._go(self.query, tab)

    def add_tab(self) -> None:
        self._go(replace(self.query, layout=(*self.query.layout, ())), len(self.query.layout))

    def reset_tab(self) -> None:
        """Removes the conjunct on show, or empties it if it is the only one."""
        if layout := self.query.layout[: self.tab] + self.query.layout[self.tab + 1 :]:
            self._go(replace(self.query, layout=layout), min(self.tab, len(layout) - 1))
        else:
            self._go(_without_drawing(self.query), 0)

    @property
    def can_reset(self) -> bool:
        return self.query != _without_drawing(self.query)

    # The whole query

    def set_fit(self, fit: bool) -> None:
        self._amend(replace(self.query, fit=fit))

    def set_shape(self, shape: Shape) -> None:
        self._amend(replace(self.query, shape=shape))

    def set_sketch(self, terms: Conjunct, shape: Shape) -> None:
        """In place of the conjunct on show, as one step."""
        self.cancel_gesture()
        self.begin_gesture()
        self.set_terms(terms)
        self.set_fit(True)
        self.set_shape(shape)
        self.end_gesture()

    def add_examples(self, paths: Iterable[Path], wanted: bool = True) -> None:
        self._amend(self.with_examples(paths, wanted))

    def with_examples(self, paths: Iterable[Path], wanted: bool) -> Query:
        """A photo is wanted or unwanted, never both."""
        added = tuple(dict.fromkeys(paths))
        rest = _without_examples(self.query, added)
        if wanted:
            return replace(rest, like=tuple(dict.fromkeys(self.query.like + added)))
        return replace(rest, unlike=tuple(dict.fromkeys(self.query.unlike + added)))

    def remove_examples(self, paths: Iterable[Path]) -> None:
        self._amend(_without_examples(self.query, tuple(paths)))

    def set_similar(self, similar: Literal["subject", "layout"]) -> None:
        self._amend(replace(self.query, similar=similar))

    def set_filters(self, filters: Filters) -> None:
        self._amend(replace(self.query, filters=filters))

    def correct_filters(self, filters: Filters) -> None:
        """To follow a change to the catalog, which is the step of history."""
        self._restore(self._now._replace(query=replace(self.query, filters=filters)))

    def toggle_keyword(self, keyword: str) -> None:
        keywords = self.query.keywords
        others = tuple(each for each in keywords if each != keyword)
        self._amend(replace(self.query, keywords=others if keyword in keywords else (*others, keyword)))

    def set_query(self, query: Query) -> None:
        self.end_gesture()
        self.brush_is_fresh = False
        self._go(query if query.terms else _without_drawing(query), 0)

    def type_words(self, words: str) -> None:
        """Everything typed until `end_typing`, or another change, is one step of history."""
        if words == self.query.words:
            return
        query = replace(self.query, words=words)
        if self._typing and (before := self._history.take_last_step()):
            self._now = before
        self._typing = False
        changes = query != self.query and not self.in_gesture
        self._amend(query)
        self._typing = changes

    def end_typing(self) -> None:
        self._typing = False

    def start_over(self, like: Iterable[Path] = (), terms: Conjunct = ()) -> None:
        """`terms` are looked for anywhere in their boxes."""
        self.end_gesture()
        self.brush_is_fresh &= not terms
        self._go(replace(BLANK, like=tuple(like), layout=(terms,), fit=not terms), 0)

    def remove_subject(self, gone: Subject) -> None:
        """After its icon has been deleted. Undo must not bring it back either."""

        def rewritten(step: Step) -> Step:
            query = step.query.with_subjects(lambda each: None if each == gone else each)
            if step.query.terms and not query.terms:  # or undo would stop at a step that shows nothing
                query = replace(query, fit=BLANK.fit, shape=BLANK.shape)
            return step._replace(query=query)

        self.end_gesture()
        now = rewritten(self._now)
        self._history.rewrite(rewritten, now)
        if self.brush and self.brush.subject == gone:
            self.brush, self.brush_is_fresh = None, False
        self._restore(now)

    # History

    @property
    def can_undo(self) -> bool:
        return bool(self._history.past) and not self.in_gesture

    @property
    def can_redo(self) -> bool:
        return bool(self._history.future) and not self.in_gesture

    def undo(self) -> None:
        if self.can_undo:
            self._restore(self._history.travel(self._now, back=True))

    def redo(self) -> None:
        if self.can_redo:
            self._restore(self._history.travel(self._now, back=False))

    def record(self, change: Change) -> None:
        self._history.add(change)
        self._typing = False
        self.changed.emit()

    def forget(self, change: Change) -> None:
        self._history.forget(change)
        self.changed.emit()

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

    def _amend(self, query: Query) -> None:
        self._go(query, self.tab, self.selected)

    def _go(self, query: Query, tab: int, selected: int | None = None) -> None:
        before, self._now, self.selected = self._now, Step(query, tab), selected
        if not self.in_gesture:
            self._remember(before)
        self.changed.emit()

    def _remember(self, before: Step) -> None:
        if before.query != self.query:
            self._history.add(before)
            self._typing = False

    def _restore(self, step: Step) -> None:
        self._now, self.selected, self._typing = step, None, False
        self.changed.emit()


def _without_drawing(query: Query) -> Query:
    return replace(query, layout=BLANK.layout, fit=BLANK.fit, shape=BLANK.shape)


def _without_examples(query: Query, paths: tuple[Path, ...]) -> Query:
    return replace(
        query,
        like=tuple(path for path in query.like if path not in paths),
        unlike=tuple(path for path in query.unlike if path not in paths),
    )
