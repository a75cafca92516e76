"""Copies and bursts, group by group, and choosing the copies that can go."""

import numpy as np
from PySide6.QtWidgets import QFrame

from ssrdesk.changes import Aspect
from ssrdesk.gui.actions import Actions, Command
from ssrdesk.gui.conditions import browsing
from ssrdesk.gui.look.widgets import Symbol, label, push_button, row
from ssrdesk.gui.state.requests import Request
from ssrdesk.gui.state.sections import by_group
from ssrdesk.gui.views.definition import View
from ssrdesk.gui.workspace import Workspace
from ssrdesk.library import Choice


class DuplicatesBar(QFrame):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._photos, self._review = workspace.photos, workspace.review
        self.message = label(self._review.message, wrap=True)
        self.extras = push_button("Select extra copies", actions["extra_copies"])
        self.trash = push_button("Move to trash…", actions["trash"])
        parts = (Symbol("copies", 22, "accent"), self.message, self.extras, self.trash)
        layout = row(*parts, spacing=10, margins=(16, 8, 16, 8))
        layout.setStretchFactor(self.message, 1)
        self.setLayout(layout)
        self.setProperty("role", "offer")
        for event in (self._photos.changed, self._photos.selection_changed, self._review.changed):
            event.connect(self._refresh)

    def _refresh(self) -> None:
        self.message.setText(self._review.message)
        self.trash.setEnabled(len(self._photos.selected_ids()) > 0)


def _select_extra_copies(w: Workspace) -> None:
    def found(choices: list[Choice]) -> None:
        w.reported.emit("")
        if w.photos.grouped:
            w.review.set_choices(choices)
            w.photos.select(np.array([each for choice in choices for each in choice.extras], np.int64))

    w.requests[Request.FOCUS_PHOTOS].emit()
    w.files.extra_copies(w.photos.groups, found)


VIEW = View(
    name="duplicates",
    title="Duplicates",
    symbol="copies",
    find=lambda library: by_group(library.duplicates()),
    # Not on INDEX: grouping takes a while, and would shift under the user's eyes at every save.
    depends_on=Aspect.PHOTOS | Aspect.FOLDERS | Aspect.PICTURE | Aspect.DATE,
    when_empty=("No duplicates", "No two photos are copies of each other, or shots of one burst."),
    menu_text="Review &Duplicates",
    keys=("Ctrl+D",),
    commands={
        "extra_copies": Command(
            "Select E&xtra Copies",
            _select_extra_copies,
            ("Ctrl+Shift+D",),
            tip="Of files that are the same byte for byte, select all but the one with the most to lose",
            enabled=lambda w: browsing(w) and w.photos.grouped and w.photos.matches,
        )
    },
    bar=DuplicatesBar,
)
