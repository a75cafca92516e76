"""The box for words, and the offer to turn search by words on."""

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QLineEdit, QPushButton

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look.widgets import Symbol, label, push_button, row
from ssrdesk.gui.workspace import Workspace
from ssrdesk.indexing.progress import describe_duration
from ssrdesk.library import WordsStatus
from ssrdesk.query.model import MOST_CHARACTERS

PAUSE_MILLISECONDS = 250
_HISTORY_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class WordsBox(QLineEdit):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(clearButtonEnabled=True, maxLength=MOST_CHARACTERS)
        self._editor, self._words = workspace.editor, workspace.words
        self._known = ""  # the query's words when last seen, to tell an undo from typing
        self._offer_made = False
        self._offer_is_ours = False  # it came with the words, and goes with them
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._send)
        self.setAccessibleName("Search by words")
        self.setProperty("role", "words")
        self.textEdited.connect(lambda: self._pause.start())
        self.returnPressed.connect(self._finish)
        self._editor.changed.connect(self._follow_query)
        self._words.changed.connect(self._invite)
        self._invite()

    def take_focus(self) -> None:
        self.setFocus()
        self.selectAll()

    def event(self, event: QEvent) -> bool:
        """Undo and redo go to the whole search, and not to the text alone."""
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and any(map(event.matches, _HISTORY_KEYS))
        ):
            self._finish()
            event.ignore()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._finish()
            self.clear()
            self._finish()
        elif not any(map(event.matches, _HISTORY_KEYS)):
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._finish()
        super().focusOutEvent(event)

    def _send(self) -> None:
        self._pause.stop()
        self._known = self.text().strip()
        self._editor.type_words(self._known)
        if self._known and not self._words.on and not self._offer_made:
            self._offer_made = self._offer_is_ours = True
            self._words.offer()

    def _finish(self) -> None:
        self._send()
        self._editor.end_typing()

    def _follow_query(self) -> None:
        if self._offer_is_ours and not self._editor.query.words:
            self._offer_is_ours = False
            self._offer_made = not self._words.offered  # unanswered, so it may be made again
            self._words.offer(False)
        if self._editor.query.words != self._known:
            self._pause.stop()
            self._known = self._editor.query.words
            self.setText(self._known)

    def _invite(self) -> None:
        self.setPlaceholderText(
            "Describe a photo: children on a beach, red car…"
            if self._words.on
            else "Search icons, captions, tags and file names"
        )


class WordsOffer(QFrame):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._words = workspace.words
        self.message = label(wrap=True)
        self.turn_on = push_button("Turn on", actions["words_on"], "accent")
        self.decline = QPushButton("Not now")
        self.decline.clicked.connect(lambda: self._words.offer(False))
        parts = (Symbol("words", 22, "accent"), self.message, self.turn_on, self.decline)
        layout = row(*parts, spacing=10, margins=(16, 8, 16, 8))
        layout.setStretchFactor(self.message, 1)
        self.setLayout(layout)
        self.setProperty("role", "offer")
        self.hide()
        self._words.changed.connect(self._refresh)

    def _refresh(self) -> None:
        status = self._words.status
        if status:
            self.message.setText(
                f"Turn on words to find and draw anything you can describe. {describe_cost(status)}"
            )
        self.setVisible(status is not None and not status.on and self._words.offered)


def describe_cost(status: WordsStatus) -> str:
    size = f"{status.megabytes / 1000:.1f} GB" if status.megabytes >= 1000 else f"{status.megabytes} MB"
    download = (
        f"It downloads {size} once, then" if status.megabytes else "There is nothing to download, and it"
    )
    return f"{download} takes about {describe_duration(status.seconds)} in the background."
