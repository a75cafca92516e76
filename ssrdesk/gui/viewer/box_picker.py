"""Lies over the picture while an icon is being taught, and turns a drag into a box."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ssrdesk.gui.look.widgets import column
from ssrdesk.gui.search.painting import rect_of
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
        self.hide()

    def clear(self) -> None:
        self._start = self.box = None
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

    def _fraction(self, position: QPointF) -> boxes.Point:
        picture = self._picture.picture_rect()
        offset = position - picture.topLeft()
        return offset.x() / picture.width(), offset.y() / picture.height()
