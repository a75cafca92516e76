"""The strip above the photos: words, order and filters."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QFrame

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look.widgets import STRETCH, Symbol, column, row, tool_button
from ssrdesk.gui.search.filters import FilterChips, FilterForm
from ssrdesk.gui.search.words_box import WordsBox
from ssrdesk.gui.state.requests import Request
from ssrdesk.gui.workspace import Workspace

SYMBOL = 18


class SearchBar(QFrame):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._actions = actions
        self.words = WordsBox(workspace)
        self.words.setTextMargins(SYMBOL + 6, 0, 0, 0)
        self.words.setLayout(row(Symbol("search", SYMBOL), STRETCH, margins=(9, 0, 0, 0)))
        self.order = tool_button(actions["order"], with_text=True)
        self._filters = tool_button(actions["filters"], with_text=True)
        self.form = FilterForm(workspace, actions, self)
        self.chips = FilterChips(workspace)
        left, right = (tool_button(actions[name], role="plain") for name in ("sidebar", "search_panel"))
        top = row(left, self.words, self.order, self._filters, right, margins=(10, 9, 10, 0))
        self.setLayout(column(top, self.chips))
        workspace.requests[Request.CHOOSE_ORDER].connect(self._choose_order)
        workspace.requests[Request.CHOOSE_FILTERS].connect(self._choose_filters)

    def _choose_order(self) -> None:
        below = self.order.mapToGlobal(QPoint(0, self.order.height() + 4))
        self._actions.pop_up(["order_best", "order_newest", "order_oldest"], self, below)

    def _choose_filters(self) -> None:
        self.form.drop_from(self._filters)
