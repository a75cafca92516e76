"""Removing, relocating and excluding folders, and the page of the settings that lists them."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QListWidget, QPushButton, QWidget

from ssrdesk.gui import dialogs
from ssrdesk.gui.look.text import printable
from ssrdesk.gui.look.widgets import STRETCH, column, label, row
from ssrdesk.gui.workspace import Workspace

_KEPT = "The files are not touched, and their stars, tags and albums return if the folder does."


def remove(parent: QWidget, workspace: Workspace, folder: Path) -> None:
    change = partial(workspace.folders.change, partial(workspace.library.remove_folder, folder))
    dialogs.confirm(parent, f"Remove {printable(folder)} from the library?\n\n{_KEPT}", "Remove", change)


def exclude(parent: QWidget, workspace: Workspace, folder: Path) -> None:
    change = partial(workspace.folders.change, partial(workspace.library.exclude_folder, folder))
    dialogs.confirm(parent, f"Leave {printable(folder)} out of the library?\n\n{_KEPT}", "Exclude", change)


def relocate(parent: QWidget, workspace: Workspace, folder: Path) -> None:
    if new := QFileDialog.getExistingDirectory(parent, f"Where is {printable(folder.name)} now?"):
        workspace.folders.change(partial(workspace.library.relocate_folder, folder, Path(new)))


def forget(parent: QWidget, workspace: Workspace, folder: Path) -> None:
    change = partial(workspace.folders.change, partial(workspace.library.forget_folder, folder))
    question = (
        f"Forget {printable(folder)} for good?\n\nThe stars, tags and albums of its photos are erased, "
        "from the backups too. The files are not touched."
    )
    dialogs.confirm(parent, question, "Forget", change)


class FoldersPage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.folders, self.excluded = QListWidget(), QListWidget()
        self.folders.setAccessibleName("Folders in the library")
        self.excluded.setAccessibleName("Excluded and removed folders")
        handlers = {
            "Add…": lambda: dialogs.add_folder(self, workspace),
            "Relocate…": lambda: relocate(
                self, workspace, workspace.folders.paths[self.folders.currentRow()]
            ),
            "Remove…": lambda: remove(self, workspace, workspace.folders.paths[self.folders.currentRow()]),
            "Exclude…": self._exclude,
            "Include again": self._include,
            "Forget…": lambda: forget(self, workspace, self._left_out()[self.excluded.currentRow()]),
        }
        self.buttons = {text: QPushButton(text, autoDefault=False) for text in handlers}
        for text, handler in handlers.items():
            self.buttons[text].clicked.connect(handler)
        buttons = list(self.buttons.values())
        self.setLayout(
            column(
                label("In the library", "heading"),
                self.folders,
                row(*buttons[:3], STRETCH),
                label("Left out", "heading"),
                self.excluded,
                row(*buttons[3:], STRETCH),
                spacing=8,
                margins=(4, 12, 4, 4),
            )
        )
        workspace.folders.changed.connect(self._refresh)
        self._refresh()

    def _exclude(self) -> None:
        start = str(self._workspace.folders.paths[self.folders.currentRow()])
        if folder := QFileDialog.getExistingDirectory(self, "Choose a folder to leave out", start):
            exclude(self, self._workspace, Path(folder))

    def _left_out(self) -> list[Path]:
        return self._workspace.folders.excluded + self._workspace.folders.removed

    def _include(self) -> None:
        folder = self._left_out()[self.excluded.currentRow()]
        if folder in self._workspace.folders.removed:
            self._workspace.folders.add(folder)
        else:
            self._workspace.folders.change(partial(self._workspace.library.exclude_folder, folder, False))

    def _refresh(self) -> None:
        folders, excluded = self._workspace.folders.paths, self._left_out()
        for widget, paths in ((self.folders, folders), (self.excluded, excluded)):
            current = widget.currentRow()
            widget.clear()
            widget.addItems([printable(path) for path in paths])
            widget.setCurrentRow(max(0, min(current, len(paths) - 1)))
        for text in ("Relocate…", "Remove…", "Exclude…"):
            self.buttons[text].setEnabled(bool(folders))
        for text in ("Include again", "Forget…"):
            self.buttons[text].setEnabled(bool(excluded))
