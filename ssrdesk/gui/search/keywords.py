"""What stands in for the drawing under an engine that cannot search by layout."""

from PySide6.QtWidgets import QFrame, QGridLayout

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.lanes.engine import KEYWORD_ENGINE, KEYWORD_LABELS
from ssrdesk.gui.look.widgets import column, label, push_button
from ssrdesk.gui.workspace import Workspace


class KeywordPicker(QFrame):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace = workspace
        self._title, self._text = label(role="heading"), label(role="muted", wrap=True)
        self.buttons = {
            name: push_button(text, actions[f"keyword_{name}"]) for name, text in KEYWORD_LABELS.items()
        }
        grid = QGridLayout()
        for place, button in enumerate(self.buttons.values()):
            button.setCheckable(True)
            grid.addWidget(button, *divmod(place, 2))
        layout = column(self._title, self._text, spacing=10, margins=(16, 16, 14, 0))
        layout.addLayout(grid)
        layout.addStretch(1)
        self.setLayout(layout)
        workspace.engine.changed.connect(self._refresh)
        workspace.editor.changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        name = self._workspace.engine.name
        takes_keywords = name == KEYWORD_ENGINE
        self._title.setText("Keywords" if takes_keywords else "Examples only")
        self._text.setText(
            f"The {name} engine cannot search by drawing. "
            + (
                "Choose what a photo should hold, or give examples."
                if takes_keywords
                else "Give it examples."
            )
        )
        for keyword, button in self.buttons.items():
            button.setVisible(takes_keywords)
            button.setChecked(keyword in self._workspace.editor.query.keywords)
