"""The box for words."""

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from ssrdesk.gui.state.requests import Request
from ssrdesk.gui.workspace import Workspace
from ssrdesk.passes.words import WORDS
from ssrdesk.query.model import MOST_CHARACTERS

PAUSE_MILLISECONDS = 250
_HISTORY_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class WordsBox(QLineEdit):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(clearButtonEnabled=True, maxLength=MOST_CHARACTERS)
        self._editor, self._passes = workspace.editor, workspace.passes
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
        self._passes.changed.connect(self._invite)
        workspace.requests[Request.FOCUS_WORDS].connect(self._take_focus)
        self._invite()

    def _take_focus(self) -> None:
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
        if self._known and not self._passes.is_on(WORDS.name) and not self._offer_made:
            self._offer_made = self._offer_is_ours = True
            self._passes.offer(WORDS.name)

    def _finish(self) -> None:
        self._send()
        self._editor.end_typing()

    def _follow_query(self) -> None:
        if self._offer_is_ours and not self._editor.query.words:
            self._offer_is_ours = False
            if self._passes.offered == WORDS.name:  # unanswered, so it may be made again
                self._offer_made = False
                self._passes.offer(None)
        if self._editor.query.words != self._known:
            self._pause.stop()
            self._known = self._editor.query.words
            self.setText(self._known)

    def _invite(self) -> None:
        self.setPlaceholderText(
            "Describe a photo: children on a beach, red car…"
            if self._passes.is_on(WORDS.name)
            else "Search icons, captions, tags and file names"
        )
