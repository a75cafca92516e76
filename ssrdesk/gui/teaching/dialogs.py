"""The questions that teaching, renaming and deleting an icon ask."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ssrdesk.gui import dialogs
from ssrdesk.gui.actions import Actions
from ssrdesk.gui.state.requests import Request
from ssrdesk.gui.teaching.examples import ExamplesDialog
from ssrdesk.gui.teaching.naming import NameDialog
from ssrdesk.gui.workspace import Workspace
from ssrdesk.query.model import Box


class TeachingDialogs:
    def __init__(self, workspace: Workspace, actions: Actions, window: QWidget) -> None:
        self._teacher, self._icons, self._window = workspace.teacher, workspace.icons, window
        self.examples = ExamplesDialog(workspace, actions, window)
        self.naming = NameDialog(window)
        workspace.requests[Request.RENAME_ICON].connect(self.rename)
        workspace.requests[Request.DELETE_ICON].connect(self.delete)

    def name_box(self, path: Path, box: Box) -> None:
        prompt = "What is in the box? Type a new name"
        prompt += ", or choose an icon to add this example to." if self._icons.taught else "."
        submit = partial(self._teacher.teach, path, box)
        self.naming.ask("Teach", prompt, self._teacher.in_hand or "", self._icons.taught, submit)

    def rename(self) -> None:
        if name := self._teacher.in_hand:
            self.naming.ask(
                "Rename", f"A new name for {name}:", name, (), partial(self._teacher.rename, name)
            )

    def delete(self) -> None:
        if name := self._teacher.in_hand:
            question = (
                f"Delete {name} and its examples?\n\nThis cannot be undone. Your photos are not touched."
            )
            parent = self.examples if self.examples.isVisible() else self._window
            dialogs.confirm(parent, question, "Delete", partial(self._teacher.delete, name))
