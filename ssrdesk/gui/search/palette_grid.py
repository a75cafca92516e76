"""Lays the palette's buttons out in sections that wrap, and moves the focus among them."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from ssrdesk.gui.look import theme
from ssrdesk.gui.search.palette_button import IconButton

GAP = 5  # between sections, with a rule in its middle
_ALONG: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_ACROSS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class Section(NamedTuple):
    widgets: Sequence[QWidget]
    most_lines: int | None = None  # what does not fit in them is left out


class IconGrid(QWidget):
    focus_moved = Signal(QWidget)

    def __init__(self) -> None:
        super().__init__()
        self._sections: Sequence[Section] = ()
        self._rules: list[int] = []
        self._reachable: list[IconButton] = []  # shown and enabled, in reading order

    def set_sections(self, sections: Sequence[Section]) -> None:
        """Of its children. Those in no section are hidden."""
        self._sections = [section for section in sections if section.widgets]
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for y in self._rules:
                painter.fillRect(4, y, self.width() - 6, 1, QColor(theme.colours().line))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        button, key = self.focusWidget(), event.key()
        if not isinstance(button, IconButton):
            event.ignore()
        elif key in _ALONG:
            index = self._reachable.index(button) + _ALONG[key]
            self._focus(self._reachable[min(max(index, 0), len(self._reachable) - 1)])
        elif key in _ACROSS:
            self._focus(self._nearest(button, _ACROSS[key]))
        else:
            event.ignore()

    def _focus(self, button: IconButton) -> None:
        self._stop_tab_at(button)
        button.setFocus(Qt.FocusReason.TabFocusReason)
        self.focus_moved.emit(button)

    def _nearest(self, button: IconButton, direction: int) -> IconButton:
        middle = button.geometry().center().x()
        return min(
            (each for each in self._reachable if (each.y() - button.y()) * direction > 0),
            key=lambda each: (abs(each.y() - button.y()), abs(each.geometry().center().x() - middle)),
            default=button,
        )

    def _stop_tab_at(self, stop: IconButton) -> None:
        """One stop for them all, or it would take a hundred presses to get past."""
        for button in self._reachable:
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus if button is stop else Qt.FocusPolicy.NoFocus)

    def _arrange(self) -> None:
        placed: list[QWidget] = []
        self._rules, y = [], 0
        for section in self._sections:
            if placed:
                self._rules.append(y + GAP // 2)
                y += GAP
            for line in _wrapped(section.widgets, self.width())[: section.most_lines]:
                x, height = 0, max(widget.sizeHint().height() for widget in line)
                for widget in line:
                    widget.setGeometry(x, y, _width(widget), height)
                    x += widget.width()
                placed += line
                y += height
        shown = set(placed)
        for child in self.findChildren(QWidget):
            child.setVisible(child in shown)
        self._reachable = [each for each in placed if isinstance(each, IconButton) and each.isEnabled()]
        if self._reachable:
            self._stop_tab_at(next((each for each in self._reachable if each.hasFocus()), self._reachable[0]))
        self.setFixedHeight(y)
        self.update()


def _wrapped(widgets: Sequence[QWidget], width: int) -> list[list[QWidget]]:
    lines: list[list[QWidget]] = []
    room = 0
    for widget in widgets:
        if _width(widget) > room:
            lines.append([])
            room = width
        lines[-1].append(widget)
        room -= _width(widget)
    return lines


def _width(widget: QWidget) -> int:
    return max(widget.sizeHint().width(), widget.minimumWidth())
