"""Why a photo matched: each part of the query with its truth value, beside the photo and over it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from ssrdesk.gui.look import theme
from ssrdesk.gui.look.drawing import rect_of
from ssrdesk.gui.look.symbols import draw_badge, draw_symbol
from ssrdesk.gui.look.text import printable, tooltip
from ssrdesk.gui.look.widgets import STRETCH, column, frame, label
from ssrdesk.gui.state.icons import Icons
from ssrdesk.library import Reason
from ssrdesk.query.vocabulary import Icon

WIDTH = 280
PLATE = 28
_SYMBOLS = {"words": "words", "examples": "similar", "keywords": "tag"}


@dataclass(frozen=True)
class Part:
    reason: Reason
    icon: Icon | None

    @property
    def holds(self) -> bool:
        return self.reason.holds

    @property
    def value(self) -> str:
        """Rounded down, so that a part which just fails never reads as the threshold."""
        truth = self.reason.truth
        return "not indexed" if math.isnan(truth) else f"{math.floor(truth * 100 + 1e-4)}%"

    @property
    def colour(self) -> QColor:
        return QColor(theme.colours().good if self.holds else theme.colours().bad)


def parts_of(reasons: Sequence[Reason], icons: Icons) -> list[Part]:
    return [Part(each, icons.of(each.term.subject) if each.term else None) for each in reasons]


def best_drawing(parts: Sequence[Part]) -> list[Part]:
    """Of drawings joined by OR, the one that the photo comes closest to."""
    return max(_drawings(parts).values(), key=lambda each: min(p.reason.truth for p in each), default=[])


def _drawings(parts: Sequence[Part]) -> dict[int, list[Part]]:
    drawings: dict[int, list[Part]] = {}
    for part in parts:
        if part.reason.conjunct is not None:
            drawings.setdefault(part.reason.conjunct, []).append(part)
    return drawings


def draw_boxes(painter: QPainter, parts: Sequence[Part], picture: QRectF) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    boxes = [
        (part, part.icon, rect_of(part.reason.term.box, picture).adjusted(2, 2, -2, -2))
        for part in parts
        if part.reason.term and part.icon
    ]
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for part, _, rect in boxes:
        painter.setPen(QPen(QColor(255, 255, 255, 170), 4))
        painter.drawRoundedRect(rect, 5, 5)
        painter.setPen(QPen(part.colour, 2.5, Qt.PenStyle.SolidLine if part.holds else Qt.PenStyle.DashLine))
        painter.drawRoundedRect(rect, 5, 5)
    taken: list[QRectF] = []
    for part, icon, rect in boxes:
        metrics = painter.fontMetrics()
        name = metrics.elidedText(printable(part.reason.label), Qt.TextElideMode.ElideRight, 180)
        text = f"{name}  {part.value}"
        plate = QRectF(rect.left() + 5, rect.top() + 5, metrics.horizontalAdvance(text) + PLATE + 12, PLATE)
        plate.moveRight(min(plate.right(), picture.right() - 4))
        while any(plate.intersects(other) for other in taken):
            plate.translate(0, PLATE + 2)
        taken.append(plate)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(18, 20, 24, 205))
        painter.drawRoundedRect(plate, 8, 8)
        draw_badge(painter, icon, QRectF(plate.left() + 3, plate.top() + 3, PLATE - 6, PLATE - 6))
        painter.setPen(QColor("white"))
        painter.drawText(plate.adjusted(PLATE + 3, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)


class ReasonsPanel(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.parts: list[Part] = []
        self.verdict = ""
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(WIDTH)
        self.explain([])
        self.hide()

    def explain(self, parts: list[Part], otherwise: str = "Working it out…") -> None:
        self.parts, drawings = parts, _drawings(parts)
        others = [part for part in parts if part.reason.conjunct is None]
        matches = all(part.holds for part in (*best_drawing(parts), *others))
        self.verdict = "" if not parts else "Why it matches" if matches else "Why it is a weaker match"
        rows: list[QWidget] = [label(self.verdict, "heading")]
        for index, (number, drawing) in enumerate(drawings.items()):
            if len(drawings) > 1:
                rows.append(label(f"{'or drawing' if index else 'Drawing'} {number + 1}", "muted"))
            rows += map(PartRow, drawing)
        if others and len(drawings) > 1:
            rows.append(label("and", "muted"))
        rows += map(PartRow, others)
        rule = "One drawing has to hold in full." if len(drawings) > 1 else "The weakest part decides."
        note = f"A part holds from {parts[0].reason.threshold:.0%}. {rule}" if parts else printable(otherwise)
        rows.append(label(note, "muted", wrap=True))
        self.setWidget(frame(column(*rows, STRETCH, spacing=12, margins=(16, 14, 16, 14))))


class PartRow(QWidget):
    def __init__(self, part: Part) -> None:
        super().__init__()
        self._part = part
        self.setFixedHeight(32)
        self.setAccessibleName(f"{printable(part.reason.label)}: {part.value}")
        self.setToolTip(tooltip(part.reason.label))

    def paintEvent(self, event: QPaintEvent) -> None:
        part, colours, metrics = self._part, theme.colours(), self.fontMetrics()
        badge, line = QRectF(0, 2, 28, 28), QRectF(38, 0, self.width() - 38, 20)
        bar = QRectF(line.left(), 24, line.width(), 5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if part.icon:
                draw_badge(painter, part.icon, badge)
            else:
                symbol = _SYMBOLS[part.reason.kind]
                draw_symbol(painter, symbol, badge.adjusted(2, 2, -2, -2), colours.muted)
            room = int(line.width()) - metrics.horizontalAdvance(part.value) - 8
            name = metrics.elidedText(printable(part.reason.label), Qt.TextElideMode.ElideRight, room)
            painter.setPen(QColor(colours.text))
            painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, name)
            painter.drawText(line, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, part.value)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.line))
            painter.drawRoundedRect(bar, 2.5, 2.5)
            if not math.isnan(part.reason.truth):
                painter.setBrush(part.colour)
                bar.setWidth(max(5, bar.width() * part.reason.truth))
                painter.drawRoundedRect(bar, 2.5, 2.5)
