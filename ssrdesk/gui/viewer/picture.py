"""One picture that can be zoomed and panned, with the icons found in it and the query's boxes on top."""

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from ssrdesk.gui.look import theme
from ssrdesk.gui.viewer.explanation import Part
from ssrdesk.gui.viewer.loading import Overlay
from ssrdesk.gui.viewer.marks import Marks

TINT_OPACITY = 0.8
ZOOM_STEP = 1.3
MOST_ZOOM = 8.0
MOST_ENLARGEMENT_TO_FIT = 3.0


class PictureView(QWidget):
    zoomed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.levels: list[QImage] = []  # largest first
        self.overlay: Overlay | None = None
        self.boxes: list[Part] = []
        self.on_black = False
        self._full_size = QSize(1, 1)
        self._zoom: float | None = None  # None fits the window
        self._offset = QPointF()  # of the picture's middle from the widget's
        self._held: QPointF | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Photo")

    @property
    def zoom(self) -> float:
        """Screen pixels to each pixel of the original."""
        return self._zoom or self._fitting_zoom()

    def picture_rect(self) -> QRectF:
        rect = QRectF(QPointF(), QSizeF(self._full_size) * (self.zoom / self.devicePixelRatioF()))
        rect.moveCenter(QRectF(self.rect()).center() + self._offset)
        return rect

    def set_picture(self, levels: list[QImage], full_size: QSize) -> None:
        """Keeps the zoom, so that the original can replace its preview unnoticed."""
        self.levels, self._full_size = levels, full_size.expandedTo(QSize(1, 1))
        self._pan_to(self._offset)

    def set_overlay(self, overlay: Overlay | None) -> None:
        self.overlay = overlay
        self.update()

    def set_boxes(self, boxes: list[Part]) -> None:
        self.boxes = boxes
        self.update()

    def fit(self) -> None:
        self._zoom = None
        self._pan_to(QPointF())

    def zoom_by(self, steps: float, about: QPointF | None = None) -> None:
        self.zoom_to(self.zoom * ZOOM_STEP**steps, about)

    def zoom_to(self, zoom: float, about: QPointF | None = None) -> None:
        """The point `about` stays where it is."""
        fitting, before = self._fitting_zoom(), self.zoom
        zoom = max(min(fitting, 1), min(zoom, max(MOST_ZOOM, fitting)))
        self._zoom = None if abs(zoom / fitting - 1) < 0.001 else zoom
        fixed = QPointF() if about is None else about - QRectF(self.rect()).center()
        self._pan_to(fixed + (self._offset - fixed) * (self.zoom / before))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(event.angleDelta().y() / 120, event.position())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._zoom is None:
            self.zoom_to(max(1, 2 * self.zoom), event.position())
        else:
            self.fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._held = event.position() - self._offset

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is not None:
            self._pan_to(event.position() - self._held)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._pan_to(self._offset)

    def paintEvent(self, event: QPaintEvent) -> None:
        rect = self.picture_rect()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("black" if self.on_black else theme.colours().page))
            if not self.levels:
                return
            painter.setRenderHints(QPainter.RenderHint.SmoothPixmapTransform)
            needed = rect.width() * self.devicePixelRatioF()
            painter.drawImage(
                rect, next((i for i in self.levels[::-1] if i.width() >= needed), self.levels[0])
            )
            if self.overlay:
                painter.setOpacity(TINT_OPACITY)
                painter.drawImage(rect, self.overlay.tint)
                painter.setOpacity(1)
            Marks(painter, rect).draw(self.overlay, self.boxes)

    def _fitting_zoom(self) -> float:
        fitting = min(self.width() / self._full_size.width(), self.height() / self._full_size.height())
        return max(1e-4, min(fitting, MOST_ENLARGEMENT_TO_FIT)) * self.devicePixelRatioF()

    def _pan_to(self, offset: QPointF) -> None:
        size = self.picture_rect().size()
        spare_x, spare_y = max(0, size.width() - self.width()) / 2, max(0, size.height() - self.height()) / 2
        self._offset = QPointF(
            max(-spare_x, min(spare_x, offset.x())), max(-spare_y, min(spare_y, offset.y()))
        )
        self.setCursor(Qt.CursorShape.OpenHandCursor if spare_x + spare_y > 1 else Qt.CursorShape.ArrowCursor)
        self.update()
        self.zoomed.emit()
