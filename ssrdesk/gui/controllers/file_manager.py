"""Shows a file, selected, in the desktop's file manager."""

import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QProcess

ANSWER_MILLISECONDS = 5000


def select(path: Path, parent: QObject, unanswered: Callable[[], object]) -> None:
    """Not every desktop on Linux has a file manager that can be asked."""
    if sys.platform == "win32":
        QProcess.startDetached("explorer", ["/select,", str(path)])
    elif sys.platform == "darwin":
        QProcess.startDetached("open", ["-R", str(path)])
    else:
        from PySide6.QtDBus import QDBusConnection, QDBusMessage, QDBusPendingCallWatcher

        def answered(watcher: QDBusPendingCallWatcher) -> None:
            watcher.deleteLater()
            if watcher.isError():
                unanswered()

        name = "org.freedesktop.FileManager1"
        call = QDBusMessage.createMethodCall(name, "/org/freedesktop/FileManager1", name, "ShowItems")
        call.setArguments([[path.as_uri()], ""])
        if (bus := QDBusConnection.sessionBus()).isConnected():
            QDBusPendingCallWatcher(bus.asyncCall(call, ANSWER_MILLISECONDS), parent).finished.connect(
                answered
            )
        else:  # a watcher would never finish
            unanswered()
