"""How a drawing looks, on the canvas and in the grid alike."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ssrdesk.gui.look import theme
from ssrdesk.gui.look.images import square_at
from ssrdesk.gui.look.symbols import NOT_YELLOW, draw_badge
from ssrdesk.query.model import Box, Term
from ssrdesk.query.vocabulary import Icon

BADGE = 26
# These kinds say nothing without their superclass.
_VAGUE_LABELS = {"Far", "Other", "Old", "Blue", "Clear", "Green", "Rocky", "Snowy"}


def name_of(icon: Icon) -> str:
    return icon.name.replace(":", ": ") if icon.label in _VAGUE_LABELS else icon.label


def rect_of(box: Box, paper: QRectF) -> QRectF:
    return QRectF(
        paper.left() + box.x0 * paper.width(),
        paper.top() + box.y0 * paper.height(),
        (box.x1 - box.x0) * paper.width(),
        (box.y1 - box.y0) * paper.height(),
    )


def draw_paper(painter: QPainter, paper: QRectF, focused: bool = False) -> None:
    colours = theme.colours()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(colours.accent if focused else colours.line), 1))
    painter.setBrush(QColor(colours.field))
    painter.drawRoundedRect(paper.adjusted(-0.5, -0.5, 0.5, 0.5), 6, 6)


def draw_thirds(painter: QPainter, paper: QRectF, style: Qt.PenStyle) -> None:
    painter.setPen(QPen(QColor(theme.colours().line), 1, style))
    for third in (1 / 3, 2 / 3):
        x = round(paper.left() + third * paper.width()) + 0.5
        y = round(paper.top() + third * paper.height()) + 0.5
        painter.drawLines(
            [QLineF(x, paper.top(), x, paper.bottom()), QLineF(paper.left(), y, paper.right(), y)]
        )


def draw_term(
    painter: QPainter, term: Term, icon: Icon, rect: QRectF, dashed: bool = False, on_right: bool = False
) -> None:
    rect = rect.adjusted(1, 1, -1, -1)
    painter.setPen(QPen(QColor(icon.colour), 1.5, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine))
    painter.setBrush(theme.translucent(icon.colour, 0.1 if dashed else 0.26))
    painter.drawRoundedRect(rect, 5, 5)
    if term.negated:
        _draw_cross(painter, rect)
    _draw_name(painter, icon, f"{'not ' * term.negated}{name_of(icon)}", rect, on_right)


def _draw_cross(painter: QPainter, rect: QRectF) -> None:
    """The paper's NOT. A dark edge keeps the yellow visible on white."""
    inset = min(8, rect.width() / 4, rect.height() / 4)
    inner = rect.adjusted(inset, inset, -inset, -inset)
    lines = [QLineF(inner.topLeft(), inner.bottomRight()), QLineF(inner.bottomLeft(), inner.topRight())]
    for colour, width in ((QColor(90, 70, 0, 110), 5.5), (QColor(NOT_YELLOW), 3.5)):
        painter.setPen(QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
        painter.drawLines(lines)


def _draw_name(painter: QPainter, icon: Icon, name: str, rect: QRectF, on_right: bool) -> None:
    """In a top corner, where a box inside this one is least likely to hide it."""
    side = min(BADGE, rect.width() - 2, rect.height() - 2)
    if min(rect.width(), rect.height()) < BADGE + 8:
        draw_badge(painter, icon, square_at(rect.center(), side))
        return
    badge = QRectF(
        round(rect.right() - side - 4 if on_right else rect.left() + 4), round(rect.top() + 4), side, side
    )
    draw_badge(painter, icon, badge)
    metrics = painter.fontMetrics()
    name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, max(90, int(rect.width()) - 20))
    plate = QRectF(0, 0, metrics.horizontalAdvance(name) + 10, metrics.height() + 2)
    beside = QPointF(badge.right() + 3, badge.center().y() - plate.height() / 2)
    below = badge.bottomLeft() + QPointF(0, 3)
    if on_right:
        beside.setX(badge.left() - 3 - plate.width())
        below.setX(badge.right() - plate.width())
    for corner in (beside, below):
        plate.moveTopLeft(corner)
        if rect.contains(plate):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.translucent(theme.colours().field, 0.85))
            painter.drawRoundedRect(plate, 5, 5)
            painter.setPen(QColor(theme.colours().text))
            painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, name)
            return
