"""The examples of the taught icon in hand, each of which can be removed."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QDialog, QFrame, QGridLayout, QPushButton, QScrollArea, QWidget

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.controllers.crops import Example
from ssrdesk.gui.look import theme
from ssrdesk.gui.look.drawing import rect_of
from ssrdesk.gui.look.images import draw_rounded, fitted
from ssrdesk.gui.look.symbols import draw_mark
from ssrdesk.gui.look.text import count, printable
from ssrdesk.gui.look.widgets import STRETCH, ElidedLabel, column, label, push_button, row
from ssrdesk.gui.state.requests import Request
from ssrdesk.gui.workspace import Workspace
from ssrdesk.query.model import WHOLE

COLUMNS = 4


class ExamplesDialog(QDialog):
    def __init__(self, workspace: Workspace, actions: Actions, parent: QWidget) -> None:
        super().__init__(parent)
        self._teacher = workspace.teacher
        self.cards: list[ExampleCard] = []
        self.title, self._summary = ElidedLabel("title"), label(role="muted", wrap=True)
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self.rename = push_button("Rename…", actions["rename_icon"])
        self.delete = push_button("Delete icon…", actions["delete_icon"])
        self._close = QPushButton("Close", default=True)
        self._close.clicked.connect(self.accept)
        buttons = row(self.rename, self.delete, STRETCH, self._close)
        self.setLayout(
            column(
                row(self.title), self._summary, self._scroller, buttons, spacing=8, margins=(18, 14, 18, 14)
            )
        )
        self.setWindowTitle("Taught icon")
        self.resize(700, 460)
        self._teacher.catalog_changed.connect(lambda _: self._load())
        workspace.requests[Request.SHOW_TAUGHT_EXAMPLES].connect(self.present)

    def present(self) -> None:
        self._show([])
        self.open()
        self._close.setFocus()
        self._load()

    def _load(self) -> None:
        if self.isVisible() and (name := self._teacher.in_hand):
            self.title.setText(printable(name))
            self._teacher.examples(name, self._show)
        else:
            self.close()

    def _show(self, examples: list[Example]) -> None:
        right = sum(each.right for each in examples)
        self._summary.setText(
            f"{count(right, 'example')}, {len(examples) - right:,} marked wrong. "
            "To add more, open a photo and choose Teach, or mark the results of a search for this icon."
        )
        self.cards = [ExampleCard(each) for each in examples]
        page = QWidget()
        grid = QGridLayout(page)
        grid.setContentsMargins(0, 6, 0, 0)
        grid.setSpacing(10)
        grid.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        for index, card in enumerate(self.cards):
            card.remove.setEnabled(right > 1 or not card.example.right)  # an icon needs one
            card.remove.clicked.connect(partial(self._forget, card))
            grid.addWidget(card, *divmod(index, COLUMNS))
        scrolled = self._scroller.verticalScrollBar().value()
        self._scroller.setWidget(page)
        self._scroller.verticalScrollBar().setValue(scrolled)

    def _forget(self, card: "ExampleCard") -> None:
        self._teacher.forget(card.example.id)


class ExampleCard(QWidget):
    def __init__(self, example: Example) -> None:
        super().__init__()
        self.example = example
        self.remove = QPushButton("Remove", autoDefault=False)
        self.remove.setAccessibleName(f"Remove this {'right' if example.right else 'wrong'} example")
        self.setLayout(column(STRETCH, row(STRETCH, self.remove, STRETCH)))
        self.setFixedSize(152, 152)

    def paintEvent(self, event: QPaintEvent) -> None:
        example, colours = self.example, theme.colours()
        if example.image.isNull():
            return
        colour = QColor(colours.good if example.right else colours.bad)
        rect = fitted(example.image.size(), QRectF(0, 0, self.width(), self.remove.y() - 6))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_rounded(painter, example.image, rect)
            if example.box != WHOLE:
                painter.setPen(QPen(colour, 2))
                painter.drawRoundedRect(rect_of(example.box, rect).adjusted(1, 1, -1, -1), 3, 3)
            draw_mark(painter, "tick" if example.right else "close", rect.topLeft() + QPointF(14, 14), colour)
