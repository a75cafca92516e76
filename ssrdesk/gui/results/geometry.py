"""Where each thumbnail goes. Arithmetic on whole sections, so a million photos cost no more than ten."""

import numpy as np
from PySide6.QtCore import QPoint, QRect, QSize

from ssrdesk.arrays import Array

MARGIN = 14
GAP = 10
DIVIDER = 56
HEADING = 38
SHAPE = 0.8  # height to width: between landscape and square, as photos are fitted and never cropped


class GridGeometry:
    """The matches, under headings if they have any, then a divider and the weaker ones. Each section starts
    a new line. Positions are in the whole page."""

    def __init__(
        self,
        width: int,
        wanted_size: int,
        count: int = 0,
        matches: int = 0,
        has_divider: bool = False,
        headings: Array | None = None,  # the index that follows each
        caption: int = 0,  # the height of the text under each cell
    ) -> None:
        self.width, self.count, self._has_divider = width, count, has_divider
        self.heading = 0 if headings is None else HEADING
        self.columns = max(1, round((width - 2 * MARGIN + GAP) / (wanted_size + GAP)))
        side = max(16, (width - 2 * MARGIN + GAP) // self.columns - GAP)
        self.cell = QSize(side, round(side * SHAPE))
        self.pitch = self.cell.height() + caption + GAP

        # The weaker matches are always the last section, even if it is empty.
        self._starts = np.r_[[0] if headings is None else headings, matches, count].astype(np.int64)
        lines = -(-np.diff(self._starts) // self.columns)
        self._lines = np.r_[0, np.cumsum(lines)]
        above = np.r_[np.full(len(lines) - 1, self.heading), DIVIDER * has_divider]
        self._tops = (4 if self.heading else MARGIN) + np.cumsum(above) + self._lines[:-1] * self.pitch
        self._edges = self._tops - above
        self.height = int(self._tops[-1] + lines[-1] * self.pitch) + MARGIN

    @property
    def divider(self) -> QRect:
        rect = QRect(MARGIN, int(self._edges[-1]), self.width - 2 * MARGIN, DIVIDER - GAP)
        return rect if self._has_divider else QRect()

    def rect(self, index: int) -> QRect:
        section = _last_up_to(self._starts[:-1], index)
        line, column = divmod(index - int(self._starts[section]), self.columns)
        top = int(self._tops[section]) + line * self.pitch
        return QRect(QPoint(MARGIN + column * (self.cell.width() + GAP), top), self.cell)

    def between(self, top: int, bottom: int) -> range:
        """The indexes on the lines from one height to another."""
        return range(self._first_on(self._line_at(top)), self._first_on(self._line_at(bottom) + 1))

    def index_at(self, point: QPoint) -> int | None:
        return next((i for i in self.between(point.y(), point.y()) if self.rect(i).contains(point)), None)

    def lines_away(self, index: int, lines: int) -> int:
        """The index in the same column, or the nearest there is."""
        here = self._line_at(self.rect(index).top())
        line = max(0, min(int(self._lines[-1]) - 1, here + lines))
        return min(self._first_on(line) + index - self._first_on(here), self._first_on(line + 1) - 1)

    def section_at(self, y: int) -> int:
        return _last_up_to(self._edges, y)

    def section_rows(self, section: int) -> range:
        return range(self._starts[section], self._starts[section + 1])

    def section_top(self, section: int) -> int:
        return int(self._edges[section])

    def headings_between(self, top: int, bottom: int) -> dict[int, QRect]:
        """By section. One that has scrolled away stays at `top` until the next pushes it out."""
        last = min(self.section_at(bottom), len(self._edges) - 2) if self.heading else -1
        return {
            each: QRect(
                0,
                min(max(top, self.section_top(each)), self.section_top(each + 1) - HEADING),
                self.width,
                HEADING,
            )
            for each in range(self.section_at(top), last + 1)
        }

    def _line_at(self, y: int) -> int:
        section = self.section_at(y)
        line = self._lines[section] + max(0, (y - self._tops[section]) // self.pitch)
        return int(min(line, self._lines[section + 1]))

    def _first_on(self, line: int) -> int:
        section = _last_up_to(self._lines, line)
        return min(self.count, int(self._starts[section] + (line - self._lines[section]) * self.columns))


def _last_up_to(ascending: Array, value: int) -> int:
    return max(0, int(np.searchsorted(ascending, value, "right")) - 1)
