"""Lies over the picture while an icon is being taught, and turns a drag, or keys, into a box."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ssrdesk.gui.look.drawing import rect_of
from ssrdesk.gui.look.widgets import column
from ssrdesk.gui.search.sketch import ARROWS, ENTER_KEYS
from ssrdesk.gui.state import boxes
from ssrdesk.gui.viewer.picture import PictureView
from ssrdesk.query.model import Box

SHORTEST_DRAG = 12


class BoxPicker(QWidget):
    picked = Signal(Box)

    def __init__(self, picture: PictureView) -> None:
        super().__init__()
        self._picture = picture
        self._start: QPointF | None = None
        self.box: Box | None = None
        picture.setLayout(column(self))
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Box to teach from")
        self.setAccessibleDescription(
            "Enter starts a box. Arrows move it, and resize it with Shift. Enter names it."
        )
        self.hide()

    def clear(self) -> None:
        self._start = self.box = None
        self.update()

    def event(self, event: QEvent) -> bool:
        """While there is a box, the arrows move it and do not step to another photo."""
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and self._takes(event)
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._takes(event):
            super().keyPressEvent(event)
        elif self.box is None:
            self.box = boxes.around((0.5, 0.5))
        elif event.key() in ARROWS:
            resizing = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.box = boxes.nudged(self.box, ARROWS[event.key()], resizing)
        elif event.key() == Qt.Key.Key_Escape:
            self.clear()
        else:
            self.picked.emit(self.box)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._picture.levels:
            self.clear()
            self._start = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._start is None:
            return
        dragged = QRectF(self._start, event.position()).normalized() & self._picture.picture_rect()
        self.box = None
        if dragged.width() + dragged.height() >= SHORTEST_DRAG:
            self.box = boxes.spanning(
                self._fraction(dragged.topLeft()), self._fraction(dragged.bottomRight())
            )
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._start is not None:
            self._start = None
            if self.box:
                self.picked.emit(self.box)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.box is None:
            return
        picture = self._picture.picture_rect()
        rect, outside = rect_of(self.box, picture), QPainterPath()
        outside.addRect(picture)
        outside.addRect(rect)
        with QPainter(self) as painter:
            painter.fillPath(outside, QColor(0, 0, 0, 120))
            painter.setPen(QPen(QColor("white"), 2))
            painter.drawRect(rect)

    def _takes(self, event: QKeyEvent) -> bool:
        on_box = self.box is not None and event.key() in (*ARROWS, Qt.Key.Key_Escape)
        return bool(self._picture.levels) and (on_box or event.key() in ENTER_KEYS)

    def _fraction(self, position: QPointF) -> boxes.Point:
        picture = self._picture.picture_rect()
        offset = position - picture.topLeft()
        return offset.x() / picture.width(), offset.y() / picture.height()
