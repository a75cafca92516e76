"""The row under the drawing that gives a box its colour and its count."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAction, QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QMenu, QToolButton

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look import theme
from ssrdesk.gui.look.drawing import draw_swatch
from ssrdesk.gui.look.images import square_at
from ssrdesk.gui.look.widgets import STRETCH, row, tool_button
from ssrdesk.gui.state.qualifiers import COUNTS
from ssrdesk.gui.workspace import Workspace
from ssrdesk.query.definitions import COLOURS
from ssrdesk.query.model import Count

SWATCH = 21


class Qualifiers(QFrame):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._actions = actions
        swatches = [Swatch(name, actions[f"colour_{name}"]) for name in COLOURS]
        self.count = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.count.setProperty("role", "choice")
        self.count.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.count.setMenu(QMenu(self))
        actions.fill(self.count.menu(), COUNTS)
        self.setLayout(row(tool_button(actions["colour_alone"]), *swatches, STRETCH, self.count, spacing=0))
        for name in COUNTS:
            actions[name].changed.connect(self._show_count)
        self._editor = workspace.editor
        self._editor.changed.connect(self._show_count)
        self._show_count()

    def _show_count(self) -> None:
        term, any_number = self._editor.term_in_hand, self._actions["count_any"]
        count = term.count if term else None
        text = self._actions["count_0"].text() if count == Count(0) else f"× {count}"
        self.count.setText(text if count else "Count")
        self.count.setAccessibleName(f"How many: {count or 'any number'}")
        self.count.setEnabled(any_number.isEnabled())
        self.count.setToolTip("How many are in the box" if any_number.isEnabled() else any_number.toolTip())


class Swatch(QToolButton):
    def __init__(self, colour: str, action: QAction) -> None:
        super().__init__()
        self._colour = colour
        self.setDefaultAction(action)
        self.setAccessibleName(action.text())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedSize(QSize(SWATCH, SWATCH + 4))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, centre = theme.colours(), QRectF(self.rect()).center()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.25)
            pointed_at = self.underMouse() and self.isEnabled()
            side = 13 if self.isChecked() else 17 if pointed_at else 15
            draw_swatch(painter, self._colour, square_at(centre, side))
            if self.isChecked() or self.hasFocus():
                painter.setPen(QPen(QColor(colours.accent if self.hasFocus() else colours.text), 1.6))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(square_at(centre, SWATCH - 2))
