"""Where each thumbnail goes. Pure arithmetic, so a million photos cost no more than ten."""

from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QPoint, QRect, QSize

MARGIN = 14
GAP = 10
DIVIDER = 56
SHAPE = 0.8  # height to width: between landscape and square, as photos are fitted and never cropped


@dataclass(frozen=True)
class GridGeometry:
    """The matches, then a divider, then the weaker ones on a new line. Positions are in the whole page."""

    width: int
    wanted_size: int
    count: int = 0
    matches: int = 0
    has_divider: bool = False

    @cached_property
    def columns(self) -> int:
        return max(1, round((self.width - 2 * MARGIN + GAP) / (self.wanted_size + GAP)))

    @cached_property
    def cell(self) -> QSize:
        width = max(16, (self.width - 2 * MARGIN + GAP) // self.columns - GAP)
        return QSize(width, round(width * SHAPE))

    @property
    def pitch(self) -> int:
        return self.cell.height() + GAP

    @property
    def height(self) -> int:
        return self._top(self.line_of(self.count - 1)) + self.pitch + MARGIN + self._trailing_divider

    @property
    def divider(self) -> QRect:
        top = MARGIN + self._match_lines * self.pitch
        return QRect(MARGIN, top, self.width - 2 * MARGIN, DIVIDER - GAP) if self.has_divider else QRect()

    def line_of(self, index: int) -> int:
        return self._slot(index) // self.columns

    def rect(self, index: int) -> QRect:
        line, column = divmod(self._slot(index), self.columns)
        return QRect(QPoint(MARGIN + column * (self.cell.width() + GAP), self._top(line)), self.cell)

    def between(self, top: int, bottom: int) -> range:
        """The indexes on the lines from one height to another."""
        return range(self._first_on(self._line_at(top)), self._first_on(self._line_at(bottom) + 1))

    def index_at(self, point: QPoint) -> int | None:
        return next((i for i in self.between(point.y(), point.y()) if self.rect(i).contains(point)), None)

    def lines_away(self, index: int, lines: int) -> int:
        """The index in the same column, or the nearest there is."""
        line = max(0, min(self.line_of(self.count - 1), self.line_of(index) + lines))
        return min(self._first_on(line) + self._slot(index) % self.columns, self._first_on(line + 1) - 1)

    @property
    def _match_lines(self) -> int:
        return -(-self.matches // self.columns)

    @property
    def _trailing_divider(self) -> int:
        return DIVIDER if self.has_divider and self.count == self.matches else 0

    def _slot(self, index: int) -> int:
        return index if index < self.matches else index - self.matches + self._match_lines * self.columns

    def _top(self, line: int) -> int:
        return MARGIN + line * self.pitch + (DIVIDER if self.has_divider and line >= self._match_lines else 0)

    def _line_at(self, y: int) -> int:
        if self.has_divider and y >= self.divider.top():
            return max(self._match_lines, (y - MARGIN - DIVIDER) // self.pitch)
        return max(0, (y - MARGIN) // self.pitch)

    def _first_on(self, line: int) -> int:
        if line < self._match_lines:
            return line * self.columns
        return min(self.count, self.matches + (line - self._match_lines) * self.columns)
