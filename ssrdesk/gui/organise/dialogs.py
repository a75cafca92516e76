"""What albums, saved searches, exporting and the trash ask first."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QFileDialog, QPushButton, QWidget

from ssrdesk.gui import dialogs
from ssrdesk.gui.controllers.organiser import Outcome
from ssrdesk.gui.look.text import count, printable
from ssrdesk.gui.look.widgets import row
from ssrdesk.gui.organise.annotate import named
from ssrdesk.gui.organise.form import Form, ask_name, text_field
from ssrdesk.gui.workspace import Workspace
from ssrdesk.library import Photo

EXPORT_SIZES = {
    "Original files": 0,
    "Large JPEGs, up to 3840 pixels": 3840,
    "Medium JPEGs, up to 2048 pixels": 2048,
    "Small JPEGs, up to 1024 pixels": 1024,
    "Tiny JPEGs, up to 480 pixels": 480,
}


def add_to_album(parent: QWidget, workspace: Workspace, ids: Sequence[int]) -> None:
    albums, submit = workspace.collections.albums, partial(workspace.organiser.add_to_album, ids)
    prompt = f"Add {count(len(ids), 'photo')} to an album. Type a new name"
    prompt += ", or choose an album." if albums else "."
    ask_name(parent, "Add to an album", prompt, "Add", submit, choices=albums)


def new_album(parent: QWidget, workspace: Workspace) -> None:
    ask_name(parent, "New album", "Its name:", "Create", partial(workspace.organiser.add_to_album, ()))


def save_search(parent: QWidget, workspace: Workspace) -> None:
    prompt = "A name for this search. It stays current as photos arrive, and replaces one of the same name."
    ask_name(
        parent,
        "Save the search",
        prompt,
        "Save",
        partial(workspace.organiser.save_search, workspace.search.question),
    )


def rename(parent: QWidget, workspace: Workspace, kind: str, name: str) -> None:
    change = workspace.organiser.rename_album if kind == "album" else workspace.organiser.rename_search
    ask_name(parent, f"Rename the {kind}", f"A new name for “{name}”:", "Rename", partial(change, name), name)


def delete(parent: QWidget, workspace: Workspace, kind: str, name: str) -> None:
    change = workspace.organiser.delete_album if kind == "album" else workspace.organiser.delete_search
    question = f"Delete the {kind} “{name}”?\n\nIts photos stay in the library."
    dialogs.confirm(parent, question, "Delete", partial(change, name))


def remove_from_album(parent: QWidget, workspace: Workspace, ids: Sequence[int]) -> None:
    if name := workspace.editor.query.filters.album:
        question = f"Take {count(len(ids), 'photo')} out of “{name}”?\n\nNothing leaves the library."
        dialogs.confirm(
            parent, question, "Take Out", partial(workspace.organiser.remove_from_album, ids, name)
        )


def trash(parent: QWidget, workspace: Workspace, ids: Sequence[int], photos: list[Photo]) -> None:
    question = (
        f"Move {named(ids, photos)} to the trash?\n\n"
        "RAW files and sidecars go too, and a copy that stays gets the stars, tags and albums. "
        "Undo does not cover this. A photo restored from the trash gets its stars and albums back."
    )

    def confirmed() -> None:
        workspace.files.trash(ids, workspace.review.keepers(ids, workspace.photos.groups))

    dialogs.confirm(parent, question, "Move to Trash", confirmed)


def export(parent: QWidget, workspace: Workspace, ids: Sequence[int]) -> None:
    settings = workspace.settings
    folder = text_field("Folder", settings.get("export_folder", str(Path.home() / "Exported photos")))
    choose, size = QPushButton("Choose…", autoDefault=False), QComboBox()
    size.setAccessibleName("Size")
    size.addItems(list(EXPORT_SIZES))
    size.setCurrentText(settings.get("export_size", ""))

    def browse() -> None:
        if chosen := QFileDialog.getExistingDirectory(form, "Export to", folder.text()):
            folder.setText(printable(chosen))

    def start(outcome: Outcome) -> None:
        target = Path(os.path.expanduser(folder.text().strip()))
        if not target.is_absolute():
            outcome.failed("Choose a folder, or type its full path.")
            return
        settings.save(export_folder=folder.text(), export_size=size.currentText())
        workspace.files.export(ids, target, EXPORT_SIZES[size.currentText()] or None)
        outcome.done()

    choose.clicked.connect(browse)
    prompt = f"Export {count(len(ids), 'photo')}. Nothing is overwritten. Resized copies carry no place."
    form = Form(parent, "Export", prompt, "Export", start, size, row(folder, choose))
