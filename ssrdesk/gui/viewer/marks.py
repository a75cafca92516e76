"""What is drawn over the photo on request: the icons found in it, and the query's boxes."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ssrdesk.gui.look.drawing import coloured_name, name_of, rect_of
from ssrdesk.gui.look.symbols import draw_badge
from ssrdesk.gui.viewer.explanation import Part
from ssrdesk.gui.viewer.loading import Overlay
from ssrdesk.query.model import Box
from ssrdesk.query.vocabulary import Icon

PLATE = 28


class Marks:
    """For one painting of the picture. A name moves out of the way of those before it, or is left out."""

    def __init__(self, painter: QPainter, picture: QRectF) -> None:
        self._painter, self._picture = painter, picture
        self._taken: list[QRectF] = []
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def draw(self, overlay: Overlay | None, parts: Sequence[Part]) -> None:
        things, regions = (overlay.things, overlay.regions) if overlay else ((), [])
        for thing in things:
            self._outline(self._rect(thing.box), QColor(thing.icon.colour))
        for part in parts:
            self._draw_part(part)
        for part in parts:
            if part.reason.term and part.icon:
                self._name_box(part.icon, f"{part.name}  {part.value}", part.reason.term.box)
        for thing in things:
            self._name_box(thing.icon, coloured_name(thing.icon, thing.colour), thing.box)
        for region in regions:
            if all(thing.icon != region.icon for thing in things):
                plate = self._plate(name_of(region.icon))
                x, y = region.anchor
                size = self._picture.size()
                plate.moveCenter(self._picture.topLeft() + QPointF(x * size.width(), y * size.height()))
                self._name(region.icon, name_of(region.icon), plate)

    def _draw_part(self, part: Part) -> None:
        if not part.reason.term:
            return
        drawn = self._rect(part.reason.term.box)
        if part.reason.found:
            found = self._rect(part.reason.found)
            self._painter.setPen(QPen(QColor("white"), 1.5, Qt.PenStyle.DotLine))
            self._painter.drawLine(QLineF(drawn.center(), found.center()))
            self._painter.fillRect(found, QColor(255, 255, 255, 40))
            self._outline(found, QColor("white"), halo=QColor(0, 0, 0, 130))
        self._outline(drawn, part.colour, Qt.PenStyle.SolidLine if part.holds else Qt.PenStyle.DashLine)

    def _rect(self, box: Box) -> QRectF:
        return rect_of(box, self._picture.adjusted(2, 2, -2, -2))

    def _outline(
        self,
        rect: QRectF,
        colour: QColor,
        style: Qt.PenStyle = Qt.PenStyle.SolidLine,
        halo: QColor | None = None,
    ) -> None:
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        for pen in (QPen(halo or QColor(255, 255, 255, 170), 4), QPen(colour, 2.5, style)):
            self._painter.setPen(pen)
            self._painter.drawRoundedRect(rect, 5, 5)

    def _plate(self, text: str) -> QRectF:
        return QRectF(0, 0, min(260, self._painter.fontMetrics().horizontalAdvance(text)) + PLATE + 12, PLATE)

    def _name_box(self, icon: Icon, text: str, box: Box) -> None:
        """Above a box that it would hide."""
        rect, plate = self._rect(box), self._plate(text)
        inside = rect.width() > plate.width() + 10 and rect.height() > 3 * PLATE
        plate.moveTopLeft(rect.topLeft() + (QPointF(5, 5) if inside else QPointF(0, -PLATE - 3)))
        self._name(icon, text, plate)

    def _name(self, icon: Icon, text: str, wanted: QRectF) -> None:
        painter, room = self._painter, self._picture.adjusted(3, 3, -3, -3)
        left = max(room.left(), min(wanted.left(), room.right() - wanted.width()))
        for shift in (0, 1, -1, 2):
            top = max(room.top(), min(wanted.top() + shift * (PLATE + 2), room.bottom() - PLATE))
            plate = QRectF(round(left), round(top), wanted.width(), PLATE)
            if not any(plate.intersects(other) for other in self._taken):
                break
        else:
            return
        self._taken.append(plate)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(18, 20, 24, 205))
        painter.drawRoundedRect(plate, 8, 8)
        draw_badge(painter, icon, QRectF(plate.left() + 3, plate.top() + 3, PLATE - 6, PLATE - 6))
        painter.setPen(QColor("white"))
        text = painter.fontMetrics().elidedText(
            text, Qt.TextElideMode.ElideMiddle, int(plate.width()) - PLATE
        )
        painter.drawText(plate.adjusted(PLATE + 3, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)
