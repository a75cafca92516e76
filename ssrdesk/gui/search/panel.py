"""The right-hand side of the window, where a query is put together."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look.drawing import name_of
from ssrdesk.gui.look.text import tooltip
from ssrdesk.gui.look.widgets import STRETCH, ElidedLabel, column, frame, label, row, tool_button
from ssrdesk.gui.search.canvas import Canvas
from ssrdesk.gui.search.cell_grid import CellGrid
from ssrdesk.gui.search.keywords import KeywordPicker
from ssrdesk.gui.search.palette import IconPalette
from ssrdesk.gui.search.tray import ExampleTray
from ssrdesk.gui.state.requests import Request
from ssrdesk.gui.workspace import Workspace
from ssrdesk.query.expression import format_layout

WIDTH = 372
MOST_TABS_WIDTH = 190


class SearchPanel(QWidget):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._editor, self._teacher, self._known_icons = workspace.editor, workspace.teacher, workspace.icons
        self._display = workspace.display
        modes = [tool_button(actions[name], True, "segment") for name in ("canvas", "cells")]
        header = row(
            frame(row(*modes, spacing=0, margins=(2, 2, 2, 2)), "segments"),
            STRETCH,
            tool_button(actions["undo"]),
            tool_button(actions["redo"]),
            tool_button(actions["reset"], with_text=True),
            spacing=2,
            margins=(14, 8, 12, 2),
        )
        self.canvas, self.cells = Canvas(workspace, actions), CellGrid(workspace, actions)
        self._sketches = QStackedWidget()
        self._sketches.addWidget(self.canvas)
        self._sketches.addWidget(self.cells)

        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setAccessibleName("Drawings, of which a photo must match one")
        self.tabs.currentChanged.connect(self._editor.show_tab)
        self.hint = ElidedLabel("muted")
        self.hint.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._examples = tool_button(actions["taught_examples"])
        tools = row(
            tool_button(actions["not"], True, "not"),
            tool_button(actions["or"], with_text=True),
            self.tabs,
            self.hint,
            self._examples,
            spacing=4,
            margins=(12, 0, 12, 6),
        )
        self.icons = IconPalette(workspace, actions)
        self.icons.entered.connect(self._focus_sketch)
        self.tray = ExampleTray(workspace, actions)
        kinds = [tool_button(actions[name], role="segment") for name in ("similar_subject", "similar_layout")]
        segments = frame(row(*kinds, spacing=0, margins=(2, 2, 2, 2)), "segments")
        self._similar = frame(row(label("Examples", "heading"), STRETCH, segments, margins=(16, 6, 14, 0)))
        drawing = column(header, row(self._sketches, margins=(9, 0, 9, 0)), tools, self.icons)
        drawing.setStretchFactor(self.icons, 1)
        self._drawing, self.keywords = frame(drawing), KeywordPicker(workspace)
        layout = column(self._drawing, self.keywords, self._similar, row(self.tray, margins=(14, 6, 14, 10)))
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
        """The shape of a photo, unless that would leave the palette too little."""
        self._sketches.setFixedHeight(round(min((self.width() - 18) * 0.7, self.height() * 0.325)))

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
        layout = self._known_icons.by_names(self._editor.query).layout
        with QSignalBlocker(self.tabs):
            while self.tabs.count() > len(layout):
                self.tabs.removeTab(self.tabs.count() - 1)
            while self.tabs.count() < len(layout):
                self.tabs.addTab(str(self.tabs.count() + 1))
            self.tabs.setCurrentIndex(self._editor.tab)
        for index, conjunct in enumerate(layout):
            self.tabs.setTabToolTip(index, tooltip(format_layout((conjunct,)) or "Nothing drawn yet"))
        self.tabs.setFixedWidth(min(self.tabs.sizeHint().width(), MOST_TABS_WIDTH))
        self.tabs.setVisible(len(layout) > 1)
        self.hint.setText(self._hint())
        self._examples.setVisible(self._teacher.in_hand is not None)
        self._similar.setVisible(bool(self._editor.query.like or self._editor.query.unlike))

    def _hint(self) -> str:
        editor, brush = self._editor, self.canvas.brush
        if editor.negating:
            return "Mark what to leave out"
        if brush and editor.brush_is_fresh and editor.terms:
            return f"Now place {name_of(brush)}"
        return ""
