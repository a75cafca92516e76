"""The right-hand side of the window, where a query is put together."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look.widgets import STRETCH, column, frame, label, row, tool_button
from ssrdesk.gui.search.canvas import Canvas
from ssrdesk.gui.search.cell_grid import CellGrid
from ssrdesk.gui.search.keywords import KeywordPicker
from ssrdesk.gui.search.palette import IconPalette
from ssrdesk.gui.search.qualifiers import Qualifiers
from ssrdesk.gui.search.tabs import DrawingTabs
from ssrdesk.gui.search.tray import ExampleTray
from ssrdesk.gui.state.requests import Request
from ssrdesk.gui.workspace import Workspace

WIDTH = 372


class SearchPanel(QWidget):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._editor, self._teacher, self._display = workspace.editor, workspace.teacher, workspace.display
        self._examples = tool_button(actions["taught_examples"])
        self._reset = tool_button(actions["reset"], with_text=True)
        header = row(
            _segments(actions, "canvas", "cells"),
            *(tool_button(actions[name]) for name in ("landscape", "portrait")),
            STRETCH,
            self._examples,
            *(tool_button(actions[name]) for name in ("undo", "redo")),
            self._reset,
            spacing=2,
            margins=(14, 6, 12, 0),
        )
        self.canvas, self.cells = Canvas(workspace, actions), CellGrid(workspace, actions)
        self._sketches = QStackedWidget()
        self._sketches.addWidget(self.canvas)
        self._sketches.addWidget(self.cells)
        self.tabs = DrawingTabs(workspace)
        self._sheet = frame(row(self.tabs, self._sketches, spacing=0, margins=(9, 0, 9, 0)))

        tools = row(
            tool_button(actions["not"], True, "not"),
            tool_button(actions["or"], with_text=True),
            STRETCH,
            _segments(actions, "as_drawn", "anywhere"),
            spacing=0,
            margins=(12, 0, 14, 1),
        )
        self.qualifiers = Qualifiers(workspace, actions)
        qualifiers = row(self.qualifiers, margins=(12, 0, 14, 4))
        self.icons = IconPalette(workspace, actions)
        self.icons.entered.connect(self._focus_sketch)
        self.tray = ExampleTray(workspace, actions)
        segments = _segments(actions, "similar_subject", "similar_layout")
        self._similar = frame(row(label("Examples", "heading"), STRETCH, segments, margins=(16, 6, 14, 0)))
        drawing = column(header, self._sheet, tools, qualifiers, self.icons)
        drawing.setStretchFactor(self.icons, 1)
        self._drawing, self.keywords = frame(drawing), KeywordPicker(workspace)
        layout = column(self._drawing, self.keywords, self._similar, row(self.tray, margins=(14, 4, 14, 6)))
        for each in (self._drawing, self.keywords):
            layout.setStretchFactor(each, 1)
        workspace.engine.changed.connect(lambda: self._show_drawing(bool(workspace.engine.icons)))
        self.setLayout(layout)
        self.setMinimumWidth(WIDTH)
        self.setMaximumWidth(2 * WIDTH)
        self._editor.changed.connect(self._refresh)
        workspace.icons.changed.connect(self._refresh)
        self._display.cells.follow(
            lambda cells: self._sketches.setCurrentWidget(self.cells if cells else self.canvas)
        )
        workspace.requests[Request.FOCUS_DRAWING].connect(self._focus_sketch)
        workspace.requests[Request.FOCUS_ICONS].connect(self._focus_icons)
        self._refresh()

    def sizeHint(self) -> QSize:
        return QSize(WIDTH, 600)

    def minimumSizeHint(self) -> QSize:
        return QSize(WIDTH, 440)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_sheet()

    def _focus_sketch(self) -> None:
        self._display.search_panel.set(True)
        (self.cells if self._display.cells else self.canvas).setFocus(Qt.FocusReason.TabFocusReason)

    def _focus_icons(self) -> None:
        self._display.search_panel.set(True)
        self.icons.focus_filter()

    def _show_drawing(self, shown: bool) -> None:
        self._drawing.setVisible(shown)
        self.keywords.setVisible(not shown)

    def _refresh(self) -> None:
        holds_taught, styles = self._teacher.in_hand is not None, Qt.ToolButtonStyle
        self._examples.setVisible(holds_taught)
        self._reset.setToolButtonStyle(  # the row has no room for both
            styles.ToolButtonIconOnly if holds_taught else styles.ToolButtonTextBesideIcon
        )
        self._similar.setVisible(bool(self._editor.query.like or self._editor.query.unlike))
        self._size_sheet()

    def _size_sheet(self) -> None:
        """The shape of a photo, unless that would leave the palette too little."""
        upright = self._editor.query.shape == "portrait"
        height = self.height() * 0.39 if upright else min((self.width() - 18) * 0.7, self.height() * 0.325)
        self._sheet.setFixedHeight(round(height))


def _segments(actions: Actions, *names: str) -> QWidget:
    buttons = [tool_button(actions[name], role="segment") for name in names]
    for button in buttons:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
    return frame(row(*buttons, spacing=0, margins=(2, 2, 2, 2)), "segments")
