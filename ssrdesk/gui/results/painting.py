"""How thumbnails, headings and the divider look."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from ssrdesk.gui.controllers.thumbnails import Thumbnail
from ssrdesk.gui.look import theme
from ssrdesk.gui.look.images import draw_rounded, fitted, square_at
from ssrdesk.gui.look.symbols import STAR_YELLOW, draw_mark, draw_symbol
from ssrdesk.gui.look.text import count, file_names, file_size, printable
from ssrdesk.gui.results.geometry import MARGIN
from ssrdesk.library import Photo

CAPTION_LINES = 3


def draw_thumbnail(
    painter: QPainter,
    thumbnail: Thumbnail | None,
    cell: QRectF,
    selected: bool,
    has_cursor: bool,
    copies: int,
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
        draw_mark(painter, symbol, rect.topLeft() + QPointF(16, 16), QColor(0, 0, 0, 160))
    if thumbnail:
        _draw_marks(painter, thumbnail.photo, copies, rect)
    if selected:
        draw_mark(painter, "tick", rect.topRight() + QPointF(-16, 16), QColor(colours.accent))
    if selected or has_cursor:
        style = Qt.PenStyle.SolidLine if selected else Qt.PenStyle.DotLine
        painter.setPen(QPen(QColor(colours.accent), 3 if selected else 1.5, style))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(rect.adjusted(-2.5, -2.5, 2.5, 2.5), 7, 7)


def draw_caption(painter: QPainter, photo: Photo, cell: QRectF, is_kept: bool) -> None:
    """What tells a photo from its copies."""
    colours, metrics = theme.colours(), painter.fontMetrics()
    pixels = f"{photo.width} × {photo.height} · " if photo.width else ""
    name = file_names(photo) + " · stays" * is_kept
    lines = (name, " / ".join(photo.path.parent.parts[1:][-2:]), pixels + file_size(photo.size))
    for number, line in enumerate(lines):
        painter.setPen(QColor(colours.muted if number else colours.good if is_kept else colours.text))
        text = metrics.elidedText(printable(line), Qt.TextElideMode.ElideLeft, int(cell.width()))
        room = QRectF(
            cell.left(), cell.bottom() + 6 + number * metrics.height(), cell.width(), metrics.height()
        )
        painter.drawText(room, Qt.AlignmentFlag.AlignHCenter, text)


def draw_heading(painter: QPainter, rect: QRectF, title: str, photos: int, note: str) -> None:
    colours, room = theme.colours(), rect.adjusted(MARGIN + 2, 0, 0, -4)
    painter.fillRect(rect.adjusted(0, 0, 0, -4), QColor(colours.page))
    painter.save()
    font = painter.font()
    font.setWeight(QFont.Weight.DemiBold)
    painter.setFont(font)
    painter.setPen(QColor(colours.text))
    painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, title)
    room.adjust(painter.fontMetrics().horizontalAdvance(title) + 10, 0, 0, 0)
    painter.restore()
    painter.setPen(QColor(colours.muted))
    text = " · ".join(filter(None, [count(photos, "photo"), note]))
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, int(room.width()) - MARGIN)
    painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)


def draw_divider(painter: QPainter, rect: QRectF, weaker: int, opened: bool) -> None:
    colours = theme.colours()
    text = f"Show {count(weaker, 'weaker match', 'weaker matches')}"
    if opened:
        text = "Weaker matches, closest first"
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


def _draw_marks(painter: QPainter, photo: Photo, copies: int, picture: QRectF) -> None:
    """The heart, the stars, and the number of copies that it stands for, on one plate."""
    symbols = [("heart-full", "#ff7a7a")] * photo.favourite + [("star-full", STAR_YELLOW)] * (
        photo.rating or 0
    )
    symbols += [("copies", "#ffffff")] * bool(copies)
    if not symbols:
        return
    text, side = f" {copies + 1:,}" if copies else "", 13
    width = len(symbols) * side + painter.fontMetrics().horizontalAdvance(text) + 10
    plate = QRectF(picture.left() + 4, picture.bottom() - 24, width, 20)
    painter.setBrush(QColor(18, 20, 24, 175))
    painter.drawRoundedRect(plate, 10, 10)
    for index, (symbol, colour) in enumerate(symbols):
        draw_symbol(
            painter, symbol, QRectF(plate.left() + 5 + index * side, plate.top() + 3, side, side), colour
        )
    painter.setPen(QColor("white"))
    painter.drawText(
        plate.adjusted(0, 0, -5, 0), Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, text
    )


def _on_pixels(rect: QRectF, ratio: float) -> QRectF:
    """A picture between two pixels would be blurred."""
    return QRectF(
        *(round(each * ratio) / ratio for each in (rect.x(), rect.y(), rect.width(), rect.height()))
    )
