"""The strip of years beside photos that are in date order. It stands in for the scroll bar."""

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QToolTip, QWidget

from ssrdesk.gui.look import theme
from ssrdesk.gui.results.view import ThumbnailView

INSET = 14


class Scrubber(QWidget):
    def __init__(self, view: ThumbnailView) -> None:
        super().__init__()
        self._view, self._bar = view, view.verticalScrollBar()
        self._pointer: int | None = None
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0000") + 16)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.SizeVerCursor)
        self.setAccessibleName("Jump to a date")
        self._bar.valueChanged.connect(lambda: self.update())
        self._bar.rangeChanged.connect(lambda: self.update())
        view.photos.changed.connect(self._refresh)
        self.hide()

    def year_heights(self) -> dict[int, int]:
        sections, page = self._view.photos.sections, self._view.page
        years = sections.years if sections else {}
        return {year: self._height_of(page.section_top(section)) for year, section in years.items()}

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = y = max(INSET, min(self.height() - INSET, round(event.position().y())))
        page, sections = self._view.page, self._view.photos.sections
        offset = page.height * (y - INSET) // self._span
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._bar.setValue(offset)
        if sections:
            title = sections.title(min(page.section_at(offset), len(sections.starts) - 1))
            left = -self.fontMetrics().horizontalAdvance(title) - 28
            QToolTip.showText(self.mapToGlobal(QPoint(left, y - 30)), title, self)
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._view.wheelEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, line, free = theme.colours(), self.fontMetrics().height(), 0
        top, bottom = (self._height_of(self._view.top + each) for each in (0, self._bar.pageStep()))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            if self._bar.maximum():
                painter.setBrush(QColor(colours.faint))
                painter.drawRoundedRect(QRectF(self.width() - 9, top, 6, max(14, bottom - top)), 3, 3)
            painter.setPen(QColor(colours.muted))
            for year, y in self.year_heights().items():
                if y >= free:
                    painter.drawText(QRectF(0, y - 3, self.width(), line), f"{year}")
                    free = y + line
            if self._pointer is not None:
                painter.fillRect(QRectF(0, self._pointer - 1, self.width() - 5, 2), QColor(colours.accent))

    @property
    def _span(self) -> int:
        return max(1, self.height() - 2 * INSET)

    def _height_of(self, offset: int) -> int:
        height = self._view.page.height
        return INSET - (-min(offset, height) * self._span // height)

    def _refresh(self) -> None:
        sections, policy = self._view.photos.sections, Qt.ScrollBarPolicy
        dated = bool(sections and sections.years)
        self._view.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOff if dated else policy.ScrollBarAlwaysOn
        )
        self.setVisible(dated)
        self.update()
