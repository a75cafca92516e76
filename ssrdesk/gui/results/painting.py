"""How a thumbnail and the divider look."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ssrdesk.gui.lanes.thumbnails import Thumbnail
from ssrdesk.gui.look import theme
from ssrdesk.gui.look.images import draw_rounded, fitted, square_at
from ssrdesk.gui.look.symbols import draw_mark, draw_symbol
from ssrdesk.gui.look.text import count


def draw_thumbnail(
    painter: QPainter, thumbnail: Thumbnail | None, cell: QRectF, selected: bool, has_cursor: bool
) -> None:
    colours = theme.colours()
    painter.setPen(Qt.PenStyle.NoPen)
    if thumbnail and thumbnail.image:
        rect = _on_pixels(fitted(thumbnail.image.size(), cell), painter.device().devicePixelRatioF())
        draw_rounded(painter, thumbnail.image, rect)
    else:
        rect = cell
        painter.setBrush(QColor(colours.panel))
        painter.drawRoundedRect(rect, 5, 5)
        if thumbnail:
            draw_symbol(painter, "photo", square_at(rect.center(), 28), colours.faint)
    if thumbnail and (thumbnail.photo.state != "ok" or thumbnail.photo.error):
        symbol = "offline" if thumbnail.photo.state == "offline" else "warning"
        draw_mark(painter, symbol, rect.bottomLeft() + QPointF(16, -16), QColor(0, 0, 0, 160))
    if selected:
        draw_mark(painter, "tick", rect.topRight() + QPointF(-16, 16), QColor(colours.accent))
    if selected or has_cursor:
        style = Qt.PenStyle.SolidLine if selected else Qt.PenStyle.DotLine
        painter.setPen(QPen(QColor(colours.accent), 3 if selected else 1.5, style))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(rect.adjusted(-2.5, -2.5, 2.5, 2.5), 7, 7)


def draw_divider(painter: QPainter, rect: QRectF, weaker: int, opened: bool) -> None:
    colours = theme.colours()
    text = f"{'Hide' if opened else 'Show'} {count(weaker, 'weaker match', 'weaker matches')}"
    pill = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + 52, 30)
    pill.moveCenter(rect.center())
    painter.fillRect(QRectF(rect.left(), round(rect.center().y()), rect.width(), 1), QColor(colours.line))
    painter.setPen(QColor(colours.line))
    painter.setBrush(QColor(colours.panel))
    painter.drawRoundedRect(pill, 15, 15)
    painter.setPen(QColor(colours.text))
    painter.drawText(pill.adjusted(16, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)
    arrow = square_at(QPointF(pill.right() - 20, pill.center().y()), 16)
    draw_symbol(painter, "collapse" if opened else "expand", arrow, colours.text)


def _on_pixels(rect: QRectF, ratio: float) -> QRectF:
    """A picture between two pixels would be blurred."""
    return QRectF(
        *(round(each * ratio) / ratio for each in (rect.x(), rect.y(), rect.width(), rect.height()))
    )
