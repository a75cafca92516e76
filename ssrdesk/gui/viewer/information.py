"""What is known of the photo in the viewer. Each line that can be changed is a button."""

import re

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QAction, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QScrollArea

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look import theme
from ssrdesk.gui.look.drawing import name_of
from ssrdesk.gui.look.symbols import STAR_YELLOW, draw_symbol
from ssrdesk.gui.look.text import describe_date, file_names, file_size, printable
from ssrdesk.gui.look.widgets import STRETCH, column, frame, row
from ssrdesk.gui.viewer.reasons import WIDTH
from ssrdesk.library import Photo
from ssrdesk.query.vocabulary import Icon

TEXT_LEFT = 34
TEXT_WIDTH = WIDTH - TEXT_LEFT - 26
_WRAP = Qt.TextFlag.TextWordWrap.value
_SOURCES = {
    "metadata": "From the photo's metadata",
    "sidecar": "From its sidecar",
    "file name": "From the file's name",
    "file time": "From the file's time, which may be wrong",
    "corrected": "As you corrected it",
}
# Each line's symbol and command.
_LINES = {
    "Caption": ("edit", "caption"),
    "Date": ("calendar", "date"),
    "Place": ("place", "place"),
    "Tags": ("tag", "tags"),
    "Albums": ("album", "add_to_album"),
    "Camera": ("camera", None),
    "Icons": ("overlay", "overlay"),
    "File": ("folder", "show_in_folder"),
}


class InformationPanel(QScrollArea):
    def __init__(self, actions: Actions) -> None:
        super().__init__(widgetResizable=True)
        self.stars = [Mark("star", actions[f"stars_{number}"]) for number in range(1, 6)]
        self.heart = Mark("heart", actions["favourite"])
        self._actions = actions
        self._rating = 0
        for number, star in enumerate(self.stars, 1):
            star.clicked.connect(lambda _=False, number=number: self._rate(number))
        self.heart.clicked.connect(actions["favourite"].trigger)
        self.lines = {
            name: Line(name, symbol, actions[command] if command else None)
            for name, (symbol, command) in _LINES.items()
        }
        marks = row(*self.stars, STRETCH, self.heart, spacing=0, margins=(2, 0, 2, 4))
        self.setWidget(frame(column(marks, *self.lines.values(), STRETCH, margins=(8, 10, 4, 8))))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(WIDTH)
        self.setAccessibleName("Information")

    def describe(self, photo: Photo) -> None:
        lines, self._rating = self.lines, photo.rating or 0
        for number, star in enumerate(self.stars, 1):
            star.fill(number <= self._rating)
        self.heart.fill(photo.favourite)
        position = "" if photo.latitude is None else f"{photo.latitude:.4f}, {photo.longitude:.4f}"
        town = ", ".join(filter(None, (photo.town, photo.country)))
        pixels = f"{photo.width} × {photo.height} · " if photo.width else ""
        lines["Caption"].say(photo.caption or "", "" if photo.caption else "Add a caption")
        lines["Date"].say(describe_date(photo.taken), _SOURCES.get(photo.taken_source, photo.taken_source))
        lines["Place"].say(town, position or "Add a place")
        lines["Tags"].say(", ".join(photo.tags), "" if photo.tags else "Add tags")
        lines["Albums"].say(", ".join(photo.albums), "" if photo.albums else "Add to an album")
        lines["Camera"].say(photo.camera or "", pixels + file_size(photo.size))
        lines["File"].say(file_names(photo), str(photo.path.parent))

    def list_icons(self, icons: list[Icon], otherwise: str = "No icon stands out") -> None:
        names = ", ".join(dict.fromkeys(map(name_of, icons)))
        self.lines["Icons"].say(names, "" if names else otherwise)

    def _rate(self, stars: int) -> None:
        self._actions[f"stars_{0 if stars == self._rating else stars}"].trigger()


class Mark(QAbstractButton):
    def __init__(self, symbol: str, action: QAction) -> None:
        super().__init__()
        self._symbol, self.filled = symbol, False
        self.setFixedSize(28, 28)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(action.toolTip())
        self.setAccessibleName(action.text().replace("&", ""))

    def fill(self, filled: bool) -> None:
        self.filled = filled
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        full = colours.bad if self._symbol == "heart" else STAR_YELLOW
        with QPainter(self) as painter:
            symbol = self._symbol + "-full" * self.filled
            draw_symbol(painter, symbol, QRectF(4, 4, 20, 20), full if self.filled else colours.muted)


class Line(QAbstractButton):
    def __init__(self, name: str, symbol: str, action: QAction | None) -> None:
        super().__init__()
        self._name, self._symbol, self._acts = name, symbol, action is not None
        self.value = self.note = ""
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.say("", "")
        if action:
            self.setToolTip(action.toolTip())
            self.clicked.connect(action.trigger)

    def say(self, value: str, note: str) -> None:
        self.value, self.note = printable(value), printable(note)
        self.setAccessibleName(f"{self._name}: {self.value} {self.note}")
        self.setFixedHeight(max(32, self._height_of(self.value) + self._height_of(self.note) + 14))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, top = theme.colours(), 7
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus() or (self._acts and self.underMouse()):
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colours.hover))
                painter.drawRoundedRect(self.rect(), 6, 6)
            draw_symbol(painter, self._symbol, QRectF(7, 7, 18, 18), colours.muted)
            for text, colour in ((self.value, colours.text), (self.note, colours.muted)):
                painter.setPen(QColor(colour))
                painter.drawText(QRectF(TEXT_LEFT, top, TEXT_WIDTH, self.height()), _WRAP, _breakable(text))
                top += self._height_of(text)

    def _height_of(self, text: str) -> int:
        room = QRect(0, 0, TEXT_WIDTH, 0)
        return self.fontMetrics().boundingRect(room, _WRAP, _breakable(text)).height() if text else 0


def _breakable(text: str) -> str:
    """Long file names have no spaces to wrap at."""
    return re.sub(r"[^\s/]{18}", "\\g<0>\u200b", text)
