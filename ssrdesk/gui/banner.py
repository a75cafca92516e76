"""A strip above the photos for the library's notices and what indexing could not do."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.controllers.engine import OFFLINE_ENGINE
from ssrdesk.gui.look.text import count, printable
from ssrdesk.gui.look.widgets import Symbol, label, push_button, row
from ssrdesk.gui.workspace import Workspace


class Banner(QFrame):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._indexing, self._engine = workspace.indexing, workspace.engine
        self._notices = list(workspace.library.notices)
        self._lines: list[str] = []
        self._dismissed: set[str] = set()
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.retry = push_button("Retry", actions["rescan"])
        self.model_folder = push_button("Choose model folder…", actions["model_folder"])
        self.offline_engine = push_button(
            f"Use {OFFLINE_ENGINE} instead", actions[f"engine_{OFFLINE_ENGINE}"], "accent"
        )
        self.offline_engine.setToolTip(
            f"Use the {OFFLINE_ENGINE} engine: less accurate, but needs no download"
        )
        self.dismiss = QPushButton("Dismiss")
        self.dismiss.clicked.connect(self._dismiss)
        layout = row(
            Symbol("warning", 20, "warning"),
            self.message,
            self.offline_engine,
            self.retry,
            self.model_folder,
            self.dismiss,
            spacing=10,
            margins=(16, 8, 12, 8),
        )
        layout.setStretchFactor(self.message, 1)
        self.setLayout(layout)
        self.setProperty("role", "banner")
        self.hide()
        self._indexing.changed.connect(self._refresh)
        self._refresh()

    def _dismiss(self) -> None:
        self._notices.clear()
        self._dismissed.update(self._lines)
        self._refresh()

    def _refresh(self) -> None:
        summary, lines = self._indexing.summary, [self._indexing.error]
        if self._indexing.running and summary is None:  # the user has asked again, and wants the answer
            self._dismissed.clear()
        if summary:
            lines.append(summary.model_error)
            if summary.offline:
                lines.append(f"Offline, so shown from previews: {_some(summary.offline)}")
            for folder, copies in summary.copied_from_offline.items():
                lines.append(
                    f"{count(copies, 'photo')} that you annotated in {folder} also lie elsewhere. If it has "
                    "moved for good, remove it from the library, and those copies get the annotations."
                )
            if summary.unreadable:
                lines.append(f"Could not look into: {_some(summary.unreadable)}")
        self._lines = [line for line in lines if line and line not in self._dismissed]
        no_model = bool(summary and summary.model_error in self._lines)
        self.message.setText("\n".join(map(printable, self._notices + self._lines)))
        self.retry.setVisible(bool(self._lines))
        self.model_folder.setVisible(no_model)
        self.offline_engine.setVisible(no_model and bool(summary and summary.lacks_engine))
        self.setVisible(bool(self.message.text()))


def _some(paths: list[Path]) -> str:
    return ", ".join(map(str, paths[:3])) + (f" and {len(paths) - 3:,} more" if len(paths) > 3 else "")
