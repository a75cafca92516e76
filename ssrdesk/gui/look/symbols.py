"""The SVG symbols of the window and of the vocabulary, drawn in any colour at any pixel density."""

from functools import cache, lru_cache
from importlib.resources import files

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap
from PySide6.QtSvg import QSvgRenderer

from ssrdesk.gui.look import theme
from ssrdesk.gui.look.images import draw_rounded, square_at
from ssrdesk.gui.look.own_icons import TaughtIcon
from ssrdesk.query.vocabulary import Icon

NOT_YELLOW = "#ffd60a"
STAR_YELLOW = "#f5b301"
SWATCH_RIM = "#8a909b"  # sets off white and black, on a light ground or a dark one


def draw_symbol(painter: QPainter, name: str, rect: QRectF, colour: str) -> None:
    _renderer(f"symbols/{name}", colour).render(painter, rect)


def draw_mark(painter: QPainter, symbol: str, centre: QPointF, colour: QColor, side: int = 22) -> None:
    """A white symbol on a disc, to lie on a photo."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawEllipse(square_at(centre, side))
    draw_symbol(painter, symbol, square_at(centre, side - 8), "#ffffff")


def draw_badge(painter: QPainter, icon: Icon, rect: QRectF) -> None:
    """The icon's symbol on a tile of its colour. A colour has no symbol, and is a disc."""
    if icon.is_colour:
        draw_swatch(painter, icon.colour, rect)
        return
    if isinstance(icon, TaughtIcon) and icon.picture:
        draw_rounded(painter, icon.picture, rect, rect.width() / 4)
        return
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(icon.colour))
    painter.drawRoundedRect(rect, rect.width() / 4, rect.width() / 4)
    inset = rect.width() / 8
    _renderer(icon_file(icon), ink_on(icon.colour)).render(
        painter, rect.adjusted(inset, inset, -inset, -inset)
    )
    painter.restore()


def draw_swatch(painter: QPainter, colour: str, rect: QRectF) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(SWATCH_RIM), 1))
    painter.setBrush(QColor(colour))
    painter.drawEllipse(rect.adjusted(0.5, 0.5, -0.5, -0.5))
    painter.restore()


def icon_file(icon: Icon) -> str:
    if icon.symbol:
        return f"symbols/{icon.symbol}"
    return "icons/" + icon.name.lower().replace(":", "-")


def ink_on(background: str) -> str:
    colour = QColor(background)
    brightness = 0.299 * colour.red() + 0.587 * colour.green() + 0.114 * colour.blue()
    return colour.darker(280).name() if brightness > 165 else "#ffffff"


def button_icon(name: str) -> QIcon:
    """In the colours of the theme as it is now."""
    colours, icon = theme.colours(), QIcon()
    for side in (18, 36, 54):
        icon.addPixmap(_pixmap(name, side, colours.text))
        icon.addPixmap(_pixmap(name, side, colours.faint), QIcon.Mode.Disabled)
    return icon


def application_icon() -> QIcon:
    icon = QIcon()
    for side in (16, 32, 64, 256):
        icon.addPixmap(_pixmap("application", side, ""))
    return icon


def _pixmap(name: str, side: int, colour: str) -> QPixmap:
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        draw_symbol(painter, name, QRectF(pixmap.rect()), colour)
    return pixmap


@lru_cache(maxsize=512)
def _renderer(file: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(_source(file).replace(b"currentColor", colour.encode()))


@cache
def _source(file: str) -> bytes:
    return files("ssrdesk.resources").joinpath(f"{file}.svg").read_bytes()
