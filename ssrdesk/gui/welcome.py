"""The first start, before there is any folder."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look.drawing import draw_paper, draw_term, rect_of
from ssrdesk.gui.look.widgets import STRETCH, column, frame, label, push_button, row
from ssrdesk.models.hub import DINO
from ssrdesk.query.model import Box, Term
from ssrdesk.query.vocabulary import BUILT_IN

_BEACH = (
    Term("Sky", Box(0.03, 0.04, 0.97, 0.36)),
    Term("Water:Sea", Box(0.03, 0.39, 0.97, 0.62)),
    Term("People:Child", Box(0.6, 0.24, 0.94, 0.94), colour="red"),
    Term("Animal:Dog", Box(0.2, 0.67, 0.52, 0.94)),
)


def welcome_page(actions: Actions) -> QWidget:
    title = label("Draw the photo that you remember", "title")
    pitch = label(
        "A child in red on the right, the dog beside her, the sea behind:\na few rough boxes find that photo."
        " So do words, or photos like it."
    )
    note = label(
        "Or drop a folder here. Your photos are only read, and never leave this computer.\n"
        f"The first run downloads a model of {DINO.megabytes} MB.\n"
        "No photos at hand? “ssrdesk --samples” opens a few, in a library of their own.",
        "muted",
    )
    for text in (title, pitch, note):
        text.setAlignment(Qt.AlignmentFlag.AlignCenter)
    button = push_button("Choose a folder…", actions["add_folder"], "primary")
    sample = row(STRETCH, _SampleDrawing(), STRETCH, margins=(0, 0, 0, 12))
    start = row(STRETCH, button, STRETCH, margins=(0, 10, 0, 10))
    return frame(column(STRETCH, sample, title, pitch, start, note, STRETCH, spacing=12), "page")


class _SampleDrawing(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(330, 220)

    def paintEvent(self, event: QPaintEvent) -> None:
        paper = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        with QPainter(self) as painter:
            draw_paper(painter, paper)
            for term in _BEACH:
                draw_term(painter, term, BUILT_IN.find(term.icon), rect_of(term.box, paper))
