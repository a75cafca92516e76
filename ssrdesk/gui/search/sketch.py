"""What the canvas and the 3×3 grid share: both show the editor's current conjunct on a photo's frame."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QFocusEvent, QPainter
from PySide6.QtWidgets import QWidget

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look import theme
from ssrdesk.gui.look.drawing import draw_term, rect_of
from ssrdesk.gui.look.images import square_at
from ssrdesk.gui.look.symbols import draw_badge, draw_symbol
from ssrdesk.gui.state.boxes import Point
from ssrdesk.gui.workspace import Workspace
from ssrdesk.query.model import Term
from ssrdesk.query.vocabulary import Icon

MARGIN = 5  # room for the handles of a box at the edge
ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class Sketch(QWidget):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self.editor, self._icons, self._actions = workspace.editor, workspace.icons, actions
        self.keyboard_in_use = False
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.addActions([actions["negate_box"], actions["remove_box"]])
        self.editor.changed.connect(self.update)
        self._icons.changed.connect(self.update)

    @property
    def paper(self) -> QRectF:
        return QRectF(self.rect()).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)

    @property
    def brush(self) -> Icon | None:
        return self._icons.of(self.editor.brush.subject) if self.editor.brush else None

    def fraction(self, position: QPointF) -> Point:
        offset = position - self.paper.topLeft()
        return offset.x() / self.paper.width(), offset.y() / self.paper.height()

    def back_to_front(self) -> list[int]:
        """Small boxes lie on top, so that each can be seen and reached."""
        terms = self.editor.terms
        return sorted(range(len(terms)), key=lambda index: -terms[index].box.area)

    def term_at(self, position: QPointF) -> int | None:
        for index in reversed(self.back_to_front()):
            if rect_of(self.editor.terms[index].box, self.paper).contains(position):
                return index
        return None

    def paint_term(self, painter: QPainter, term: Term, dashed: bool = False) -> None:
        box = term.box
        corner_is_taken = any(
            other.box.area < box.area
            and abs(other.box.x0 - box.x0) < 0.15
            and abs(other.box.y0 - box.y0) < 0.1
            for other in self.editor.terms
        )
        draw_term(
            painter, term, self._icons.of(term.subject), rect_of(box, self.paper), dashed, corner_is_taken
        )

    def paint_invitation(self, painter: QPainter, text: str) -> None:
        colours, centre = theme.colours(), self.paper.center()
        symbol = square_at(centre - QPointF(0, 26), 36)
        painter.fillRect(QRectF(centre - QPointF(135, 50), QSizeF(270, 92)), QColor(colours.field))
        if self.brush:
            draw_badge(painter, self.brush, symbol)
        else:
            draw_symbol(painter, "canvas", symbol, colours.faint)
        painter.setPen(QColor(colours.muted))
        below = QRectF(self.paper.left() + 16, centre.y(), self.paper.width() - 32, self.paper.height() / 2)
        painter.drawText(below, Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap, text)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.keyboard_in_use = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        super().focusInEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.editor.in_gesture:
            return
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            self.editor.select(self.term_at(QPointF(event.pos())))
        on_box = ["negate_box", "remove_box", "-"] if self.editor.selected is not None else []
        self._actions.pop_up([*on_box, "undo", "redo", "reset"], self, event.globalPos())
