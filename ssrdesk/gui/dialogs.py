"""The small dialogs: choosing files, a failure, a confirmation, About."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from ssrdesk import __version__
from ssrdesk.gui.controllers.lane import UNEXPECTED
from ssrdesk.gui.look.text import printable
from ssrdesk.gui.workspace import Workspace
from ssrdesk.photos.suffixes import PHOTO_SUFFIXES


def add_folder(parent: QWidget, workspace: Workspace) -> None:
    if folder := QFileDialog.getExistingDirectory(parent, "Choose a folder of photos", _pictures()):
        workspace.folders.add(Path(folder))


def choose_model_folder(parent: QWidget, workspace: Workspace) -> None:
    if folder := QFileDialog.getExistingDirectory(parent, "Choose the folder that holds the model"):
        workspace.indexing.start(Path(folder))


def filter_by_folder(parent: QWidget, workspace: Workspace) -> None:
    filters = workspace.editor.query.filters
    start = str(filters.folder or workspace.folders.paths[0])
    if folder := QFileDialog.getExistingDirectory(parent, "Show only the photos in this folder", start):
        workspace.editor.set_filters(replace(filters, folder=Path(folder)))


def add_example_files(parent: QWidget, workspace: Workspace) -> None:
    patterns = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in sorted(PHOTO_SUFFIXES))
    names, _ = QFileDialog.getOpenFileNames(
        parent,
        "Choose example photos",
        _pictures(),
        f"Photos ({patterns});;All files (*)",
        options=QFileDialog.Option.HideNameFilterDetails,
    )
    workspace.examples.add_files([Path(name) for name in names])


def show_failure(parent: QWidget, message: str) -> None:
    """Once, when several lanes meet the same fault."""
    if message == UNEXPECTED:  # the crash reporter says more
        return
    if any(box.isVisible() and box.text() == printable(message) for box in parent.findChildren(QMessageBox)):
        return
    box = _message(parent, "ssrdesk", printable(message))
    box.setIcon(QMessageBox.Icon.Warning)
    box.open()


def list_failures(parent: QWidget, summary: str, failures: list[tuple[Path, str]]) -> None:
    lines = [printable(f"{path.name}: {reason}") for path, reason in failures[:5]]
    box = _message(parent, "ssrdesk", "\n".join([summary, "", *lines]))
    box.setIcon(QMessageBox.Icon.Warning)
    if len(failures) > len(lines):
        box.setDetailedText("\n".join(printable(f"{path}: {reason}") for path, reason in failures[:1000]))
    box.open()


def confirm(parent: QWidget, question: str, verb: str, confirmed: Callable[[], object]) -> None:
    box = _message(parent, "ssrdesk", question)
    box.setIcon(QMessageBox.Icon.Warning)
    box.addButton(f"&{verb}", QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: confirmed())
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.open()


def about(parent: QWidget) -> None:
    box = _message(
        parent,
        "About ssrdesk",
        f"ssrdesk {__version__}\n\n"
        "Find your photos by drawing what is where, or by picking a few examples. "
        "Your photos never leave this computer.\n\n"
        "The query model is Lim and Jin's semantic support regions (2005). MIT licence.",
    )
    box.setIconPixmap(parent.windowIcon().pixmap(64))
    box.open()


def _message(parent: QWidget, title: str, text: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle(title)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def _pictures() -> str:
    return QStandardPaths.writableLocation(QStandardPaths.StandardLocation.PicturesLocation)
