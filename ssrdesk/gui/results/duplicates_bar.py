"""The strip above the duplicates."""

from PySide6.QtWidgets import QFrame

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look.widgets import Symbol, label, push_button, row
from ssrdesk.gui.workspace import Workspace


class DuplicatesBar(QFrame):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._photos = workspace.photos
        self._review = workspace.review
        self.message = message = label(self._review.message, wrap=True)
        self.extras = push_button("Select extra copies", actions["extra_copies"])
        self.trash = push_button("Move to trash…", actions["trash"])
        parts = (Symbol("copies", 22, "accent"), message, self.extras, self.trash)
        layout = row(*parts, spacing=10, margins=(16, 8, 16, 8))
        layout.setStretchFactor(message, 1)
        self.setLayout(layout)
        self.setProperty("role", "offer")
        self._photos.changed.connect(self._refresh)
        self._photos.selection_changed.connect(self._refresh)
        self._review.changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        self.setVisible(self._photos.grouped and self._photos.matches > 0)
        self.message.setText(self._review.message)
        self.trash.setEnabled(len(self._photos.selected_ids()) > 0)
