"""An unexpected exception gets a dialog and an entry in a log file, and the window stays open."""

import sys
import threading
import traceback
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QMessageBox

from ssrdesk.errors import UserError
from ssrdesk.gui.look.text import printable


def show_error(error: UserError) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, "ssrdesk", "", parent=QApplication.activeWindow())
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(printable(str(error)))
    box.exec()


class CrashReporter(QObject):
    _raised = Signal(object)

    def __init__(self, log_file: Path, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._log_file = log_file
        self._seen: set[tuple[str, ...]] = set()
        self._showing = False
        # Queued: the exception may come from another thread, or from the middle of painting.
        self._raised.connect(self.report, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        sys.excepthook = lambda _type, error, _traceback: self._raised.emit(error)
        threading.excepthook = lambda raised: self._raised.emit(raised.exc_value)

    def report(self, error: BaseException) -> None:
        if isinstance(error, UserError):
            show_error(error)
            return
        origin = tuple(traceback.format_tb(error.__traceback__))
        if origin in self._seen:  # a fault in painting would otherwise never stop asking
            return
        self._seen.add(origin)
        details = "".join(traceback.format_exception(error)).encode(errors="backslashreplace").decode()
        print(details, file=sys.stderr)
        logged = self._log(details)
        if not self._showing:
            self._showing = True
            self._show(details, logged)
            self._showing = False

    def _log(self, details: str) -> bool:
        try:
            self._log_file.parent.mkdir(parents=True, exist_ok=True)
            with self._log_file.open("a", encoding="utf-8") as log:
                log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{details}\n")
        except OSError:
            return False
        return True

    def _show(self, details: str, logged: bool) -> None:
        text = "Something went wrong in ssrdesk. Your photos have not been changed."
        if logged:
            text += f"\n\nThe details are in {printable(self._log_file)}"
        box = QMessageBox(
            QMessageBox.Icon.Critical, "Unexpected error", "", parent=QApplication.activeWindow()
        )
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(text)
        box.setDetailedText(details)
        box.setStandardButtons(QMessageBox.StandardButton.Close)
        box.exec()
