"""The drawings that are joined by OR, in miniature beside the one on show."""

from PySide6.QtCore import QRectF, QSignalBlocker, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QTabBar

from ssrdesk.gui.look import theme
from ssrdesk.gui.look.drawing import describe_terms, draw_miniature, paper_in
from ssrdesk.gui.look.text import printable, tooltip
from ssrdesk.gui.workspace import Workspace

TAB = QSize(56, 44)


class DrawingTabs(QTabBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(drawBase=False, expanding=False)
        self._editor, self._icons = workspace.editor, workspace.icons
        self.setShape(QTabBar.Shape.RoundedWest)
        self.setAccessibleName("Drawings, of which a photo must match one")
        self.currentChanged.connect(self._editor.show_tab)
        self._editor.changed.connect(self._refresh)
        self._icons.changed.connect(self._refresh)
        self.hide()

    def tabSizeHint(self, index: int) -> QSize:
        return TAB

    def minimumTabSizeHint(self, index: int) -> QSize:
        return TAB

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, query = theme.colours(), self._editor.query
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, terms in enumerate(query.layout):
                tab = QRectF(self.tabRect(index)).adjusted(1.5, 1.5, -1.5, -1.5)
                if index == self.currentIndex():
                    painter.setPen(QPen(QColor(colours.accent), 2 if self.hasFocus() else 1))
                    painter.setBrush(QColor(colours.accent_wash))
                    painter.drawRoundedRect(tab, 6, 6)
                paper = paper_in(tab.adjusted(3.5, 3.5, -3.5, -3.5), query.shape)
                draw_miniature(painter, terms, paper, self._icons.of)

    def _refresh(self) -> None:
        layout = self._editor.query.layout
        with QSignalBlocker(self):
            while self.count() > len(layout):
                self.removeTab(self.count() - 1)
            while self.count() < len(layout):
                self.addTab("")
            self.setCurrentIndex(self._editor.tab)
        for index, terms in enumerate(layout):
            text = f"Drawing {index + 1}: {describe_terms(terms, self._icons.of)}"
            self.setAccessibleTabName(index, printable(text))
            self.setTabToolTip(index, tooltip(text))
        self.setVisible(len(layout) > 1)
        self.update()
