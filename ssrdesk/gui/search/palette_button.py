"""One built-in icon in the palette: its badge over its label."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from ssrdesk.gui.look import theme
from ssrdesk.gui.look.images import square_at
from ssrdesk.gui.look.symbols import draw_badge
from ssrdesk.gui.look.text import tooltip
from ssrdesk.query.vocabulary import Icon

BADGE = 28
LEAST_WIDTH = 48  # seven fit across the panel at its narrowest


class IconButton(QAbstractButton):
    def __init__(self, icon: Icon, parent: QWidget, heads_group: bool = False) -> None:
        super().__init__(parent)
        self._heads_group = heads_group
        self.setCheckable(True)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the grid says which one Tab stops at
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 0.88)
        font.setWeight(QFont.Weight.DemiBold if heads_group else QFont.Weight.Normal)
        self.setFont(font)
        self.set_icon(icon)

    def set_icon(self, icon: Icon) -> None:
        self.entry = icon
        name = icon.title.replace(":", ": ") if icon.parent else f"{icon.title} of any kind"
        self.setAccessibleName(name)
        self.setToolTip(tooltip(name, icon.also.replace(" ", ", ")))
        self.update()

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        width = max(LEAST_WIDTH, metrics.horizontalAdvance(self.entry.label) + 6)
        return QSize(width, BADGE + metrics.height() + 6)

    def nextCheckState(self) -> None:
        """The editor's brush decides, not the click."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            super().keyPressEvent(event)
        else:
            event.ignore()  # arrows are for the grid

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, rect = theme.colours(), QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.25)
            outlined = self.isChecked() or self.hasFocus()
            if outlined or self.underMouse():
                painter.setPen(QColor(colours.accent if outlined else colours.hover))
                painter.setBrush(QColor(colours.accent_wash if self.isChecked() else colours.hover))
                painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
            draw_badge(painter, self.entry, square_at(QPointF(self.width() // 2, 3 + BADGE / 2), BADGE))
            painter.setPen(QColor(colours.text if self._heads_group or self.isChecked() else colours.muted))
            painter.drawText(
                rect.adjusted(0, BADGE + 4, 0, 0), Qt.AlignmentFlag.AlignHCenter, self.entry.label
            )
