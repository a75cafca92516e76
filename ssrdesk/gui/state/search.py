"""What is being asked of the library."""

from dataclasses import replace

from ssrdesk.gui.state.editor import QueryEditor
from ssrdesk.gui.state.event import Event
from ssrdesk.gui.state.watched import Watched
from ssrdesk.library import Order
from ssrdesk.query.model import Query


class Search:
    def __init__(self, editor: QueryEditor, cells: Watched[bool]) -> None:
        self._editor, self._cells = editor, cells
        self.changed: Event[[]] = Event()  # `question` may have
        self.order: Watched[Order] = Watched("best")
        self.finds_things = Watched(True)  # the engine reads fit, colours and counts
        for each in (editor, cells, self.finds_things):
            each.changed.connect(self.changed.emit)

    @property
    def can_fit(self) -> bool:
        """A cell of the grid says where to look, never how big something was."""
        return self.finds_things.value and not self._cells

    @property
    def fit(self) -> bool:
        return self.can_fit and self._editor.query.fit

    @property
    def with_empty_drawings(self) -> Query:
        """Its conjuncts are numbered as the tabs are."""
        query = self._editor.query
        return replace(query, fit=self.fit) if query.terms else replace(query, fit=False, shape="")

    @property
    def question(self) -> Query:
        """Without what asks for nothing, so that opening a tab or turning an empty canvas is no search."""
        query = self.with_empty_drawings
        return replace(query, layout=tuple(filter(None, query.layout)))

    @property
    def effective_order(self) -> Order:
        """With nothing to rank by, no photo is best."""
        return "newest" if self.order.value == "best" and not self._editor.query.ranks else self.order.value

    def choose_order(self, order: Order) -> None:
        """Going back to the newest first, while browsing, must not bury the best of the next search."""
        self.order.set("best" if order == "newest" and not self._editor.query.ranks else order)

    def open_saved(self, query: Query) -> None:
        self._editor.set_query(query)
        if query.fit:
            self._cells.set(False)
