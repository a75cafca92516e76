"""The list of files that could not be read, with the reasons."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QPushButton, QTreeWidget, QTreeWidgetItem, QWidget

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look.text import printable, sentence, tooltip
from ssrdesk.gui.look.widgets import STRETCH, column, label, push_button, row
from ssrdesk.gui.state.requests import Request
from ssrdesk.gui.workspace import Workspace


class ProblemsDialog(QDialog):
    def __init__(self, workspace: Workspace, actions: Actions, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.setWindowTitle("Unreadable files")
        self.resize(820, 420)
        self._summary = label(wrap=True)
        self.files = QTreeWidget()
        self.files.setRootIsDecorated(False)
        self.files.setUniformRowHeights(True)
        self.files.setAccessibleName("Unreadable files")
        self.files.setHeaderLabels(["File", "Reason", "Folder"])
        self.files.setColumnWidth(0, 220)
        self.files.setColumnWidth(1, 280)
        self.retry = push_button("Retry", actions["retry_failed"])
        close = QPushButton("Close")
        close.clicked.connect(self.close)
        buttons = row(STRETCH, self.retry, close)
        self.setLayout(column(self._summary, self.files, buttons, spacing=12, margins=(16, 16, 16, 16)))
        workspace.problems.changed.connect(self._refresh)
        workspace.requests[Request.SHOW_PROBLEMS].connect(self.show)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        problems = self._workspace.problems.photos
        self._summary.setText(
            "Files that cannot be read are left out. Damaged ones are shown as far as they go."
            if problems
            else "No file has a problem."
        )
        self.retry.setEnabled(any(photo.state == "failed" for photo in problems))
        self.files.clear()
        for photo in problems:
            cells = [photo.path.name, sentence(photo.error or ""), str(photo.path.parent)]
            item = QTreeWidgetItem(self.files, [printable(cell) for cell in cells])
            for index, cell in enumerate(cells):
                item.setToolTip(index, tooltip(cell))
