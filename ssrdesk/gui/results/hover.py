"""The buttons on the thumbnail under the pointer."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from ssrdesk.gui.look import theme
from ssrdesk.gui.look.images import square_at
from ssrdesk.gui.look.symbols import draw_mark

SIDE = 26
PITCH = SIDE + 3
_SYMBOLS = {"add_examples": "more", "less_like": "less", "mark_right": "tick", "mark_wrong": "close"}


def hover_buttons(picture: QRectF, with_marks: bool) -> dict[str, QRectF]:
    """By command. They keep to the corners, clear of a click or double-click on the photo's middle."""
    inset = SIDE / 2 + 4
    last = picture.bottomRight() - QPointF(inset, inset)
    centres = {"add_examples": last - QPointF(PITCH, 0), "less_like": last}
    if with_marks:
        first = picture.topLeft() + QPointF(inset, inset)
        centres |= {"mark_right": first, "mark_wrong": first + QPointF(PITCH, 0)}
    buttons = {name: square_at(centre, SIDE) for name, centre in centres.items()}
    return {} if any(rect.contains(picture.center()) for rect in buttons.values()) else buttons


def draw_hover_buttons(painter: QPainter, buttons: dict[str, QRectF], pointer: QPointF) -> None:
    colours = theme.colours()
    tints = {"mark_right": colours.good, "mark_wrong": colours.bad}
    for name, rect in buttons.items():
        resting = QColor(tints[name]) if name in tints else QColor(18, 20, 24, 200)
        colour = QColor(colours.accent) if rect.contains(pointer) else resting
        draw_mark(painter, _SYMBOLS[name], rect.center(), colour, SIDE)
