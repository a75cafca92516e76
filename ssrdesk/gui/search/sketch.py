"""What the canvas and the 3×3 grid share: both show the editor's current conjunct on a photo's frame."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QAction, QColor, QContextMenuEvent, QFocusEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look import theme
from ssrdesk.gui.look.drawing import describe_term, describe_terms, draw_term, paper_in, rect_of
from ssrdesk.gui.look.images import square_at
from ssrdesk.gui.look.symbols import draw_badge, draw_symbol
from ssrdesk.gui.look.text import printable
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
_COUNT_KEYS = {**{str(number): f"count_{number}" for number in range(6)}, "6": "count_many"}


class Sketch(QWidget):
    def __init__(self, name: str, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._name = name
        self.editor, self._icons, self._actions = workspace.editor, workspace.icons, actions
        self.keyboard_in_use = False
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.addActions([actions["negate_box"], actions["remove_box"]])
        self.editor.changed.connect(self._refresh)
        self._icons.changed.connect(self._refresh)
        self._refresh()

    @property
    def paper(self) -> QRectF:
        room = QRectF(self.rect()).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
        return paper_in(room, self.editor.query.shape)

    @property
    def brush(self) -> Icon | None:
        return self._icons.of(self.editor.brush.subject) if self.editor.brush else None

    @property
    def brush_name(self) -> str:
        brush = self.editor.brush
        return describe_term(brush, self._icons.of(brush.subject)) if brush else ""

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
        clearing = QRectF(centre.x() - 135, centre.y() - 50, 270, 92)
        painter.fillRect(clearing.intersected(self.paper.adjusted(1, 1, -1, -1)), QColor(colours.field))
        if self.brush:
            draw_badge(painter, self.brush, symbol)
        else:
            draw_symbol(painter, "canvas", symbol, colours.faint)
        painter.setPen(QColor(colours.muted))
        below = QRectF(self.paper.left() + 16, centre.y(), self.paper.width() - 32, self.paper.height() / 2)
        painter.drawText(below, Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap, text)

    def paint_hint(self, painter: QPainter) -> None:
        """What the next drag will do, once the invitation has gone."""
        editor, colours, metrics = self.editor, theme.colours(), painter.fontMetrics()
        if editor.in_gesture or not (editor.negating or (editor.brush_is_fresh and editor.terms)):
            return
        text = "Mark what to leave out" if editor.negating else f"Now place {self.brush_name}"
        text = metrics.elidedText(printable(text), Qt.TextElideMode.ElideRight, self.width() - 40)
        plate = QRectF(0, 0, metrics.horizontalAdvance(text) + 18, metrics.height() + 4)
        plate.moveCenter(QPointF(self.paper.center().x(), self.height() - plate.height() / 2))
        painter.setOpacity(1)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.accent))
        painter.drawRoundedRect(plate, plate.height() / 2, plate.height() / 2)
        painter.setPen(QColor("white"))
        painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)

    def event(self, event: QEvent) -> bool:
        """Here the digits count. Elsewhere they give stars."""
        is_offer = event.type() == QEvent.Type.ShortcutOverride
        if is_offer and isinstance(event, QKeyEvent) and self._count_for(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if action := self._count_for(event):
            action.trigger()
        else:
            super().keyPressEvent(event)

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
        on_box = "colours counts negate_box remove_box -" if self.editor.selected is not None else ""
        names = f"{on_box} as_drawn anywhere - landscape portrait - undo redo reset"
        self._actions.pop_up(names.split(), self, event.globalPos())

    def _count_for(self, event: QKeyEvent) -> QAction | None:
        is_plain = not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        name = _COUNT_KEYS.get(event.text()) if is_plain else None
        return self._actions[name] if name else None

    def _refresh(self) -> None:
        drawn = describe_terms(self.editor.terms, self._icons.of)
        self.setAccessibleName(printable(f"{self._name}: {drawn}"))
        self.update()
