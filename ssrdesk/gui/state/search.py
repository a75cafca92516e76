"""What is being asked of the library."""

from dataclasses import replace

from ssrdesk.gui.state.editor import QueryEditor
from ssrdesk.gui.state.watched import Watched
from ssrdesk.library import Order
from ssrdesk.query.model import Query


class Search:
    def __init__(self, editor: QueryEditor) -> None:
        self._editor = editor
        self.order: Watched[Order] = Watched("best")

    @property
    def question(self) -> Query:
        """Without the empty conjuncts, so that opening a tab does not count as a new search."""
        return replace(self._editor.query, layout=tuple(filter(None, self._editor.query.layout)))

    @property
    def effective_order(self) -> Order:
        """With nothing to rank by, no photo is best."""
        return "newest" if self.order.value == "best" and not self._editor.query.ranks else self.order.value
