"""A strip above the photos for what the last indexing run could not do."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look.text import printable
from ssrdesk.gui.look.widgets import Symbol, label, push_button, row
from ssrdesk.gui.workspace import Workspace


class Banner(QFrame):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._indexing = workspace.indexing
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.retry = push_button("Retry", actions["rescan"])
        self.model_folder = push_button("Choose model folder…", actions["model_folder"])
        dismiss = QPushButton("Dismiss")
        dismiss.clicked.connect(self.hide)
        layout = row(
            Symbol("warning", 20, "warning"),
            self.message,
            self.retry,
            self.model_folder,
            dismiss,
            spacing=10,
            margins=(16, 8, 12, 8),
        )
        layout.setStretchFactor(self.message, 1)
        self.setLayout(layout)
        self.setProperty("role", "banner")
        self.hide()
        self._indexing.changed.connect(self._refresh)

    def _refresh(self) -> None:
        summary, lines = self._indexing.summary, [self._indexing.error]
        if summary:
            lines.append(summary.model_error)
            if summary.offline:
                lines.append(f"Offline, so shown from previews: {_some(summary.offline)}")
            if summary.unreadable:
                lines.append(f"Could not look into: {_some(summary.unreadable)}")
        text = "\n".join(printable(line) for line in lines if line)
        self.message.setText(text)
        self.model_folder.setVisible(bool(summary and summary.model_error))
        self.setVisible(bool(text))


def _some(paths: list[Path]) -> str:
    return ", ".join(map(str, paths[:3])) + (f" and {len(paths) - 3:,} more" if len(paths) > 3 else "")
