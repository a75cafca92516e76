"""How a drawing looks, on the canvas and in the grid alike."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ssrdesk.gui.look import theme
from ssrdesk.gui.look.images import square_at
from ssrdesk.gui.look.symbols import NOT_YELLOW, draw_badge
from ssrdesk.query.definitions import COLOURS
from ssrdesk.query.model import Box, Conjunct, Count, Shape, Term
from ssrdesk.query.subject import Subject
from ssrdesk.query.vocabulary import Icon

IconOf = Callable[[Subject], Icon]

BADGE = 26
NARROWEST_LANDSCAPE, WIDEST_LANDSCAPE, PORTRAIT = 4 / 3, 3 / 2, 3 / 4  # width to height
# These kinds say nothing without their superclass.
_VAGUE_LABELS = {"Far", "Other", "Old", "Blue", "Clear", "Green", "Rocky", "Snowy"}


def name_of(icon: Icon) -> str:
    is_vague = icon.label in _VAGUE_LABELS and not icon.is_colour
    return icon.title.replace(":", ": ") if is_vague else icon.label


def counted_none(icon: Icon | None) -> str:
    return "nobody" if icon and icon.name == "People" else "none"


def coloured_name(icon: Icon, colour: str) -> str:
    return icon.in_colour(name_of(icon), colour)


def describe_term(term: Term, icon: Icon) -> str:
    """`2 red Car`, `not Sky`, `no Dog`."""
    number = "no" if term.count == Count(0) else str(term.count or "")
    text = f"{number} {coloured_name(icon, term.colour)}".lstrip()
    return "not " * term.negated + (text.replace("no People", "nobody") if icon.name == "People" else text)


def describe_terms(terms: Conjunct, icon_of: IconOf) -> str:
    return ", ".join(describe_term(term, icon_of(term.subject)) for term in terms) or "nothing drawn yet"


def paper_in(room: QRectF, shape: Shape) -> QRectF:
    """The largest frame of that shape in the middle of `room`, on whole pixels."""
    ratio = max(NARROWEST_LANDSCAPE, min(room.width() / max(1, room.height()), WIDEST_LANDSCAPE))
    size = QSizeF(PORTRAIT if shape == "portrait" else ratio, 1).scaled(
        room.size(), Qt.AspectRatioMode.KeepAspectRatio
    )
    paper = QRectF(QPointF(), size)
    paper.moveCenter(room.center())
    return QRectF(paper.toRect())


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
    colour, is_empty = _colour_of(term, icon), term.count == Count(0)
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.DotLine if is_empty else Qt.PenStyle.SolidLine
    opacity = 0.1 if dashed or is_empty else 0.6 if term.colour or icon.is_colour else 0.26
    painter.setPen(QPen(_edge_for(colour), 1.5, style))
    painter.setBrush(theme.translucent(colour, opacity))
    painter.drawRoundedRect(rect, 5, 5)
    if term.negated:
        _draw_cross(painter, rect)
    badge = _badge_in(rect, on_right)
    draw_badge(painter, replace(icon, colour=colour), badge)  # a blue car must not have a red badge
    if not _draw_name(painter, describe_term(term, icon), rect, badge, on_right) and term.count:
        _draw_count(painter, term.count, badge)


def draw_miniature(painter: QPainter, terms: Conjunct, paper: QRectF, icon_of: IconOf) -> None:
    colours = theme.colours()
    painter.setPen(QColor(colours.line))
    painter.setBrush(QColor(colours.field))
    painter.drawRoundedRect(paper.adjusted(-0.5, -0.5, 0.5, 0.5), 3, 3)
    for term in sorted(terms, key=lambda each: (_rules_out(each), -each.box.area)):
        icon, rect = icon_of(term.subject), rect_of(term.box, paper.adjusted(1, 1, -1, -1))
        colour, side = _colour_of(term, icon), min(rect.width(), rect.height(), 18)
        if _rules_out(term):
            painter.setPen(QPen(_edge_for(colour), 1.2))
            painter.drawLine(rect.topLeft(), rect.bottomRight())
            painter.drawLine(rect.bottomLeft(), rect.topRight())
            continue
        painter.setPen(QPen(_edge_for(colour), 0.6))
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(rect, 1.5, 1.5)
        if side >= 12 and not icon.is_colour:
            draw_badge(painter, replace(icon, colour=colour), square_at(rect.center(), side - 1))


def draw_swatch(painter: QPainter, colour: str, rect: QRectF) -> None:
    painter.setPen(QPen(_edge_for(COLOURS[colour]), 1))
    painter.setBrush(QColor(COLOURS[colour]))
    painter.drawEllipse(rect)


def _rules_out(term: Term) -> bool:
    return term.negated != (term.count == Count(0))


def _colour_of(term: Term, icon: Icon) -> str:
    return COLOURS.get(term.colour, icon.colour)


def _edge_for(colour: str) -> QColor:
    """White would be lost on light paper, and black on dark."""
    colours, edge = theme.colours(), QColor(colour)
    return QColor(colours.faint) if abs(edge.lightness() - QColor(colours.field).lightness()) < 30 else edge


def _draw_cross(painter: QPainter, rect: QRectF) -> None:
    """The paper's NOT. A dark edge keeps the yellow visible on white."""
    inset = min(8, rect.width() / 4, rect.height() / 4)
    inner = rect.adjusted(inset, inset, -inset, -inset)
    lines = [QLineF(inner.topLeft(), inner.bottomRight()), QLineF(inner.bottomLeft(), inner.topRight())]
    for colour, width in ((QColor(90, 70, 0, 110), 5.5), (QColor(NOT_YELLOW), 3.5)):
        painter.setPen(QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
        painter.drawLines(lines)


def _badge_in(rect: QRectF, on_right: bool) -> QRectF:
    """In a top corner, where a box inside this one is least likely to hide it."""
    if min(rect.width(), rect.height()) < BADGE + 8:
        return square_at(rect.center(), min(BADGE, rect.width() - 2, rect.height() - 2))
    left = rect.right() - BADGE - 4 if on_right else rect.left() + 4
    return QRectF(round(left), round(rect.top() + 4), BADGE, BADGE)


def _draw_name(painter: QPainter, name: str, rect: QRectF, badge: QRectF, on_right: bool) -> bool:
    """Whether the box has room for it."""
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
            _draw_plate(painter, name, plate)
            return True
    return False


def _draw_count(painter: QPainter, count: Count, badge: QRectF) -> None:
    metrics = painter.fontMetrics()
    plate = QRectF(0, 0, metrics.horizontalAdvance(str(count)) + 8, metrics.height())
    plate.moveCenter(badge.bottomRight() - QPointF(2, 2))
    _draw_plate(painter, str(count), plate)


def _draw_plate(painter: QPainter, text: str, plate: QRectF) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.translucent(theme.colours().field, 0.85))
    painter.drawRoundedRect(plate, 5, 5)
    painter.setPen(QColor(theme.colours().text))
    painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)
