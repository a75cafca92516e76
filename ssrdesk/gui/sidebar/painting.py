"""How a row of the sidebar looks."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from ssrdesk.gui.look import theme
from ssrdesk.gui.look.drawing import draw_miniature, paper_in
from ssrdesk.gui.look.images import square_at
from ssrdesk.gui.look.symbols import draw_badge, draw_symbol
from ssrdesk.gui.look.text import printable
from ssrdesk.gui.state.entries import Entry
from ssrdesk.gui.state.icons import Icons

INDENT = 14
ARROW = 20
_QUIET_KINDS = ("note", "new_album", "add_folder")


def draw_background(painter: QPainter, row: QRectF, active: bool, hovered: bool, outlined: bool) -> None:
    colours = theme.colours()
    painter.setPen(QPen(QColor(colours.accent)) if outlined else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(QColor(colours.accent_wash if active else colours.hover if hovered else colours.panel))
    painter.drawRoundedRect(row.adjusted(4.5, 1.5, -1.5, -0.5), 6, 6)


def draw_entry(painter: QPainter, entry: Entry, row: QRectF, depth: int, opened: bool, icons: Icons) -> None:
    colours, middle, left = theme.colours(), row.center().y(), row.left() + 4 + depth * INDENT
    if entry.children:
        arrow = square_at(QPointF(left + ARROW / 2, middle), 12)
        draw_symbol(painter, "expand" if opened else "next", arrow, colours.muted)
    left += ARROW
    if entry.query and entry.query.terms:
        paper = paper_in(QRectF(left, middle - 12, 32, 24), entry.query.shape)
        draw_miniature(painter, entry.query.layout[0], paper, icons.of)
        left += 39
    elif entry.icon:
        draw_badge(painter, entry.icon, square_at(QPointF(left + 9, middle), 18))
        left += 25
    elif entry.symbol:
        colour = colours.muted if entry.kind in _QUIET_KINDS else colours.accent
        draw_symbol(painter, entry.symbol, square_at(QPointF(left + 9, middle), 17), colour)
        left += 25
    text = QRectF(left, row.top(), row.right() - left - 8, row.height())
    number = f"{entry.photos:,}" if entry.photos else ""
    painter.setPen(QColor(colours.muted))
    painter.drawText(text, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, number)
    room = int(text.width()) - painter.fontMetrics().horizontalAdvance(f" {number}")
    if entry.kind == "section":
        font = painter.font()
        font.setWeight(QFont.Weight.DemiBold)
        painter.setFont(font)
    painter.setPen(QColor(colours.muted if entry.kind in _QUIET_KINDS else colours.text))
    name = painter.fontMetrics().elidedText(printable(entry.name), Qt.TextElideMode.ElideRight, room)
    painter.drawText(text, Qt.AlignmentFlag.AlignVCenter, name)
