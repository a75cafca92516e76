"""The panel beside the photo that says, for each part of the query, what was found."""

import math

from PySide6.QtCore import QEvent, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QAction, QColor, QEnterEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from ssrdesk.gui.look import theme
from ssrdesk.gui.look.symbols import draw_badge, draw_symbol
from ssrdesk.gui.look.text import printable, tooltip
from ssrdesk.gui.look.widgets import STRETCH, column, frame, label, row, tool_button
from ssrdesk.gui.viewer.explanation import Part, drawings_of, matches, percent, truth_of

WIDTH = 280
TEXT_LEFT = 38
TEXT_WIDTH = WIDTH - TEXT_LEFT - 44  # with room for a scroll bar
_SYMBOLS = {"words": "words", "examples": "similar", "keywords": "tag"}
_WRAP = Qt.TextFlag.TextWordWrap.value


class ReasonsPanel(QScrollArea):
    pointed = Signal(object)  # at the row of a Part, or away from it with None

    def __init__(self, show_boxes: QAction) -> None:
        super().__init__(widgetResizable=True)
        self._show_boxes = show_boxes
        self.parts: list[Part] = []
        self.verdict = ""
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(WIDTH)
        self.explain([])
        self.hide()

    def explain(self, parts: list[Part], otherwise: str = "Working it out…", fit: bool = False) -> None:
        self.parts, drawings = parts, drawings_of(parts)
        others = [part for part in parts if part.reason.conjunct is None]
        self.verdict = "" if not parts else "Why it matches" if matches(parts) else "Why it is a weaker match"
        rows: list[QWidget] = [label(self.verdict, "heading")]
        for index, (number, drawing) in enumerate(drawings.items()):
            if len(drawings) > 1:
                name = f"{'or drawing' if index else 'Drawing'} {number + 1}"
                rows.append(label(f"{name} · {percent(truth_of(drawing))}", "muted"))
            elif fit and len(drawing) > 1:
                rows.append(label(f"The whole drawing · {percent(truth_of(drawing))}", "muted"))
            rows += map(self._row, drawing)
        if others and drawings and (fit or len(drawings) > 1):
            rows.append(label("and", "muted"))
        rows += map(self._row, others)
        if drawings:
            rows.append(frame(row(tool_button(self._show_boxes, True, "outlined"), STRETCH)))
        note = _rule(parts[0].reason.threshold, len(drawings), fit) if parts else printable(otherwise)
        rows.append(label(note, "muted", wrap=True))
        self.setWidget(frame(column(*rows, STRETCH, spacing=12, margins=(16, 14, 16, 14))))

    def _row(self, part: Part) -> QWidget:
        widget = PartRow(part)
        widget.pointed.connect(self.pointed)
        return widget


def _rule(threshold: float, drawings: int, fit: bool) -> str:
    if fit:
        return f"Every box adds evidence. A drawing matches from {threshold:.0%}."
    rule = "One drawing has to hold in full." if drawings > 1 else "The weakest part decides."
    return f"A part holds from {threshold:.0%}. {rule}"


class PartRow(QWidget):
    pointed = Signal(object)

    def __init__(self, part: Part) -> None:
        super().__init__()
        self.part = part
        text = self.fontMetrics().boundingRect(QRect(0, 0, TEXT_WIDTH, 0), _WRAP, part.text)
        self.setFixedHeight(32 + (text.height() + 1 if part.text else 0))
        self.setAccessibleName(f"{part.name}: {part.value}. {part.text}".strip())
        self.setToolTip(tooltip(part.name))

    def enterEvent(self, event: QEnterEvent) -> None:
        self.pointed.emit(self.part)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        part, colours, metrics = self.part, theme.colours(), self.fontMetrics()
        badge, line = QRectF(0, 2, 28, 28), QRectF(TEXT_LEFT, 0, self.width() - TEXT_LEFT, 20)
        bar = QRectF(line.left(), 23, line.width(), 5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if part.icon:
                draw_badge(painter, part.icon, badge)
            else:
                symbol = _SYMBOLS.get(part.reason.kind, "filter")
                draw_symbol(painter, symbol, badge.adjusted(2, 2, -2, -2), colours.muted)
            room = int(line.width()) - metrics.horizontalAdvance(part.value) - 8
            name = metrics.elidedText(part.name, Qt.TextElideMode.ElideRight, room)
            painter.setPen(QColor(colours.text))
            painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, name)
            painter.drawText(QRectF(TEXT_LEFT, 32, TEXT_WIDTH, self.height()), _WRAP, part.text)
            painter.setPen(QColor(colours.muted))
            painter.drawText(line, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, part.value)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.line))
            painter.drawRoundedRect(bar, 2.5, 2.5)
            if not math.isnan(part.reason.truth):
                painter.setBrush(part.colour)
                bar.setWidth(max(5, bar.width() * part.reason.truth))
                painter.drawRoundedRect(bar, 2.5, 2.5)
