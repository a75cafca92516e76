"""The strip that guides teaching in the viewer."""

from PySide6.QtWidgets import QFrame

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look.text import printable
from ssrdesk.gui.look.widgets import ElidedLabel, Symbol, push_button, row
from ssrdesk.gui.workspace import Workspace


class TeachBar(QFrame):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._teacher = workspace.teacher
        self.message = ElidedLabel()
        self.search = push_button("Find it", actions["find_taught"], "accent")
        parts = (
            Symbol("teach", 20, "accent"),
            self.message,
            self.search,
            push_button("Done", actions["teach"]),
        )
        self.setLayout(row(*parts, spacing=10, margins=(16, 6, 12, 6)))
        self.setProperty("role", "offer")
        workspace.editor.changed.connect(self._refresh)
        workspace.icons.changed.connect(self._refresh)
        self._refresh()
        self.hide()

    def _refresh(self) -> None:
        name = self._teacher.in_hand
        self.search.setVisible(name is not None)
        self.message.setText(
            f"Drag a box around {printable(name)}, or something new. Examples from a few photos work best."
            if name
            else "Drag a box around something, or press Enter and use the arrows. It becomes an icon."
        )
