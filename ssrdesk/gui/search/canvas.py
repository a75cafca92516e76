"""The free canvas: draw, move and resize boxes."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look import theme
from ssrdesk.gui.look.drawing import draw_paper, draw_thirds, rect_of
from ssrdesk.gui.look.images import square_at
from ssrdesk.gui.look.symbols import draw_symbol
from ssrdesk.gui.search.sketch import ARROWS, ENTER_KEYS, Sketch
from ssrdesk.gui.state import boxes
from ssrdesk.gui.state.boxes import Grip
from ssrdesk.gui.workspace import Workspace
from ssrdesk.query.model import WHOLE, Box

REACH = 6  # how near to an edge the pointer holds it
BUTTON = 22
BODY: Grip = (0, 0)
_BUTTON_SYMBOLS = {"remove_box": "remove", "negate_box": "not"}
_CURSORS = {
    BODY: Qt.CursorShape.SizeAllCursor,
    **dict.fromkeys([(-1, 0), (1, 0)], Qt.CursorShape.SizeHorCursor),
    **dict.fromkeys([(0, -1), (0, 1)], Qt.CursorShape.SizeVerCursor),
    **dict.fromkeys([(-1, -1), (1, 1)], Qt.CursorShape.SizeFDiagCursor),
    **dict.fromkeys([(-1, 1), (1, -1)], Qt.CursorShape.SizeBDiagCursor),
}


@dataclass
class _Drag:
    start: QPointF
    index: int | None  # of its term; None until a new box has been made
    grip: Grip | None = None  # None draws
    box: Box = WHOLE  # as it was at the start
    has_moved: bool = False


class Canvas(Sketch):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__("Canvas", workspace, actions)
        self._drag: _Drag | None = None
        self.setAccessibleDescription(
            "Enter adds the chosen icon. Arrow keys move its box, and resize it with Shift. "
            "Digits say how many. Page Down selects the next box."
        )

    def buttons(self) -> dict[str, QRectF]:
        """The commands on the selected box, if it has room for them."""
        if self.editor.selected is None or (self._drag and self._drag.has_moved):
            return {}
        rect = rect_of(self.editor.terms[self.editor.selected].box, self.paper)
        if rect.width() < 66 or rect.height() < (34 if rect.width() > 190 else 60):
            return {}
        last = rect.bottomRight() - QPointF(BUTTON / 2 + REACH, BUTTON / 2 + REACH)
        return {
            name: square_at(last - QPointF(index * (BUTTON + 3), 0), BUTTON)
            for index, name in enumerate(_BUTTON_SYMBOLS)
        }

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self.keyboard_in_use = False
        position = event.position()
        if command := self._button_at(position):
            self._actions[command].trigger()
            return
        self.editor.begin_gesture()
        if held := self._hold(position):
            index, grip = held
            self._drag = _Drag(position, index, grip, self.editor.terms[index].box)
            self.editor.select(index)
        else:
            self._drag = _Drag(position, None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = event.position()
        if (drag := self._drag) is None or not self.editor.in_gesture:
            self._point_at(position)
            return
        threshold = 2 if drag.grip else QApplication.startDragDistance()
        drag.has_moved |= (position - drag.start).manhattanLength() >= threshold
        if drag.has_moved:
            self._follow(drag, position)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (drag := self._drag):
            self._drag = None
            if not drag.has_moved and drag.grip is None:
                self._click(drag.start)
            self.editor.end_gesture()
            self._point_at(event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editor, key = self.editor, event.key()
        if self._drag:
            if key == Qt.Key.Key_Escape:
                self._drag = None
                editor.cancel_gesture()
        elif key == Qt.Key.Key_Escape:
            editor.set_negating(False)
            editor.select(None)
        elif key in ENTER_KEYS and editor.brush:
            editor.add_term(boxes.around((0.5, 0.5)))
        elif key in (Qt.Key.Key_PageDown, Qt.Key.Key_PageUp) and editor.terms:
            step = 1 if key == Qt.Key.Key_PageDown else -1
            editor.select(0 if editor.selected is None else (editor.selected + step) % len(editor.terms))
        elif key in ARROWS and editor.selected is not None:
            resizing = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            box = boxes.nudged(editor.terms[editor.selected].box, ARROWS[key], resizing)
            editor.set_box(editor.selected, box)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        terms, selected = self.editor.terms, self.editor.selected
        with QPainter(self) as painter:
            draw_paper(painter, self.paper, self.hasFocus() and self.keyboard_in_use)
            if terms:
                draw_thirds(painter, self.paper, Qt.PenStyle.DotLine)
            elif self.brush:
                self.paint_invitation(painter, f"Drag a box where {self.brush_name} should be")
            else:
                self.paint_invitation(painter, "Pick an icon below, then drag a box where it is in the photo")
            for index in self.back_to_front():
                self.paint_term(painter, terms[index])
            if selected is not None:
                self._paint_selection(painter, rect_of(terms[selected].box, self.paper))
            self.paint_hint(painter)

    def _follow(self, drag: _Drag, position: QPointF) -> None:
        start, end = self.fraction(drag.start), self.fraction(position)
        dx, dy = end[0] - start[0], end[1] - start[1]
        if drag.index is None:
            if self.editor.brush:
                self.editor.add_term(boxes.spanning(start, end))
                drag.index = self.editor.selected
        elif drag.grip is None:
            self.editor.set_box(drag.index, boxes.spanning(start, end))
        elif drag.grip == BODY:
            self.editor.set_box(drag.index, boxes.moved(drag.box, dx, dy))
        else:
            self.editor.set_box(drag.index, boxes.resized(drag.box, drag.grip, dx, dy))

    def _click(self, position: QPointF) -> None:
        editor, index = self.editor, self.term_at(position)
        if editor.brush_is_fresh:
            editor.add_term(boxes.around(self.fraction(position)))
        elif editor.negating and index is not None:
            editor.negate_term(index)
        else:
            editor.select(index)

    def _hold(self, position: QPointF) -> tuple[int, Grip] | None:
        """The box, and the part of it, that a drag from here would take. None would draw a new box."""
        editor = self.editor
        if editor.brush_is_fresh or editor.negating:
            return None
        if editor.selected is not None and (grip := self._grip(editor.selected, position)) != BODY:
            return editor.selected, grip
        index = self.term_at(position)
        return None if index is None else (index, self._grip(index, position))

    def _grip(self, index: int, position: QPointF) -> Grip:
        rect = rect_of(self.editor.terms[index].box, self.paper)
        if not rect.adjusted(-REACH, -REACH, REACH, REACH).contains(position):
            return BODY
        return _side(position.x(), rect.left(), rect.right()), _side(position.y(), rect.top(), rect.bottom())

    def _button_at(self, position: QPointF) -> str | None:
        return next((name for name, rect in self.buttons().items() if rect.contains(position)), None)

    def _point_at(self, position: QPointF) -> None:
        command = self._button_at(position)
        self.setToolTip(self._actions[command].toolTip() if command else "")
        if command:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        elif held := self._hold(position):
            self.setCursor(_CURSORS[held[1]])
        else:
            self.setCursor(Qt.CursorShape.CrossCursor if self.editor.brush else Qt.CursorShape.ArrowCursor)

    def _paint_selection(self, painter: QPainter, rect: QRectF) -> None:
        colours = theme.colours()
        rect = rect.adjusted(1, 1, -1, -1)
        painter.setPen(QPen(QColor(colours.accent), 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(rect, 5, 5)
        painter.setBrush(QColor("white"))
        for corner in (rect.topLeft(), rect.topRight(), rect.bottomLeft(), rect.bottomRight()):
            painter.drawEllipse(corner, 3.5, 3.5)
        for command, button in self.buttons().items():
            painter.setPen(QColor(colours.line))
            painter.setBrush(QColor(colours.field))
            painter.drawRoundedRect(button, 6, 6)
            draw_symbol(painter, _BUTTON_SYMBOLS[command], button.adjusted(3, 3, -3, -3), colours.text)


def _side(at: float, near: float, far: float) -> int:
    reach = min(REACH, (far - near) / 4)  # a small box keeps a middle to be moved by
    return -1 if at <= near + reach else 1 if at >= far - reach else 0
