"""What stands in for the drawing under an engine that cannot search by layout."""

from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton

from ssrdesk.gui.look.widgets import column, label
from ssrdesk.gui.workspace import Workspace

COLUMNS = 2


class KeywordPicker(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._engine, self._editor = workspace.engine, workspace.editor
        self._title, self._text = label(role="heading"), label(role="muted", wrap=True)
        self.buttons: dict[str, QPushButton] = {}
        self._grid = QGridLayout()
        layout = column(self._title, self._text, spacing=10, margins=(16, 16, 14, 0))
        layout.addLayout(self._grid)
        layout.addStretch(1)
        self.setLayout(layout)
        self._engine.changed.connect(self._rebuild)
        self._editor.changed.connect(self._show_chosen)
        self.hide()

    def _rebuild(self) -> None:
        keywords = self._engine.keywords
        advice = "Choose what a photo should hold, or give examples." if keywords else "Give it examples."
        self._title.setText("Keywords" if keywords else "Examples only")
        self._text.setText(f"The {self._engine.name} engine cannot search by drawing. {advice}")
        for button in self.buttons.values():
            button.hide()
            button.deleteLater()
        self.buttons = {keyword: self._new_button(keyword, text) for keyword, text in keywords.items()}
        for index, button in enumerate(self.buttons.values()):
            self._grid.addWidget(button, *divmod(index, COLUMNS))
        self._show_chosen()

    def _new_button(self, keyword: str, text: str) -> QPushButton:
        button = QPushButton(text)
        button.setCheckable(True)
        button.clicked.connect(lambda: self._editor.toggle_keyword(keyword))
        return button

    def _show_chosen(self) -> None:
        for keyword, button in self.buttons.items():
            button.setChecked(keyword in self._editor.query.keywords)
