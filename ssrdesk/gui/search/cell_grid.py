"""The paper's 3×3 grid: each filled cell is one term. Other boxes are shown dashed and left as they are."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look import theme
from ssrdesk.gui.look.drawing import draw_paper, draw_thirds, rect_of
from ssrdesk.gui.look.images import square_at
from ssrdesk.gui.look.symbols import draw_badge
from ssrdesk.gui.search.sketch import ARROWS, ENTER_KEYS, Sketch
from ssrdesk.gui.workspace import Workspace
from ssrdesk.query.model import Box, Term

CELLS = {Box.cell(row, column) for row in range(3) for column in range(3)}
INVITATION = "Pick an icon below, then click the cells where it is in the photo"
Cell = tuple[int, int]  # row, column


class CellGrid(Sketch):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__("3 by 3 grid", workspace, actions)
        self._cell: Cell = (1, 1)  # under the pointer, or where the keyboard is
        self._hovering = False
        self._stroking = False
        self._ink: Term | None = None  # what the stroke puts in each cell; None empties them
        self._last = QPointF()
        self.setAccessibleDescription("Arrow keys choose a cell. Space fills or empties it.")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.paper.contains(event.position()):
            self.keyboard_in_use = False
            self._last, self._cell = event.position(), self._cell_at(event.position())
            self._begin_stroke()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = event.position()
        if self._stroking:
            for step in range(1, 9):  # a quick stroke jumps over cells
                self._fill(self._cell_at(self._last + (position - self._last) * step / 8))
        self._last, self._cell, self._hovering = position, self._cell_at(position), True
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._end_stroke()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovering = False
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._stroking = False
            self.editor.cancel_gesture()
            self.editor.set_negating(False)
        elif event.key() in ARROWS:
            dx, dy = ARROWS[event.key()]
            self._cell, self.keyboard_in_use = (_clamp(self._cell[0] + dy), _clamp(self._cell[1] + dx)), True
            self.editor.select(self._index_in(self._cell))
        elif event.key() in ENTER_KEYS:
            self.keyboard_in_use = True
            self._begin_stroke()
            self._end_stroke()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        terms, cell = self.editor.terms, rect_of(Box.cell(*self._cell), self.paper)
        with QPainter(self) as painter:
            draw_paper(painter, self.paper)
            draw_thirds(painter, self.paper, Qt.PenStyle.SolidLine)
            if not terms and not (self.keyboard_in_use or (self._hovering and self.brush)):
                what = f"Click the cells where {self.brush_name} should be" if self.brush else INVITATION
                self.paint_invitation(painter, what)
            for index in self.back_to_front():
                self.paint_term(painter, terms[index], dashed=terms[index].box not in CELLS)
            if self.hasFocus() and self.keyboard_in_use:
                painter.setPen(QPen(QColor(theme.colours().accent), 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(cell.adjusted(1, 1, -1, -1), 5, 5)
            if self._hovering and self.brush and self._index_in(self._cell) is None:
                painter.setOpacity(0.45)
                draw_badge(painter, self.brush, square_at(cell.center(), 32))
            self.paint_hint(painter)

    def _begin_stroke(self) -> None:
        """The first cell decides whether the stroke fills, crosses out or empties."""
        editor, index = self.editor, self._index_in(self._cell)
        there = None if index is None else editor.terms[index]
        if there and editor.negating and not editor.brush_is_fresh:
            self._ink = replace(there, negated=not there.negated)
        elif there and (editor.brush is None or (_repeats(editor.brush, there) and not editor.negating)):
            self._ink = None
        elif editor.brush:
            self._ink = editor.use_brush(Box.cell(*self._cell))
        else:
            return
        self._stroking = True
        editor.begin_gesture()
        editor.set_fit(False)  # so that the cells mean the same on the canvas
        self._fill(self._cell)

    def _end_stroke(self) -> None:
        self._stroking = False
        self.editor.end_gesture()

    def _fill(self, cell: Cell) -> None:
        box = Box.cell(*cell)
        wanted = [replace(self._ink, box=box)] if self._ink else []
        if [term for term in self.editor.terms if term.box == box] != wanted:
            others = [term for term in self.editor.terms if term.box != box]
            self.editor.set_terms(others + wanted, len(others) if wanted else None)

    def _cell_at(self, position: QPointF) -> Cell:
        x, y = self.fraction(position)
        return _clamp(int(y * 3)), _clamp(int(x * 3))

    def _index_in(self, cell: Cell) -> int | None:
        box = Box.cell(*cell)
        return max((i for i, term in enumerate(self.editor.terms) if term.box == box), default=None)


def _repeats(brush: Term, there: Term) -> bool:
    """Whether it has nothing to add to a cell."""
    return brush in (Term.about(there.subject), replace(there, box=brush.box, negated=False))


def _clamp(index: int) -> int:
    return max(0, min(2, index))
