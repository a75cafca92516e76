"""Asks for an icon's name, and stays open until the library has accepted it."""

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QWidget

from ssrdesk.gui.look.text import printable
from ssrdesk.gui.look.widgets import column, label

Submit = Callable[[str, Callable[[], object], Callable[[str], object]], object]  # name, done, failed


class NameDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._submit: Submit | None = None
        self._prompt, self.problem = label(wrap=True), label(role="warning", wrap=True)
        self.name = QComboBox(editable=True)
        self.name.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.name.setCompleter(None)  # type: ignore[arg-type]  # or a new "Max" would become "Maxine"
        self.name.setAccessibleName("Name of the icon")
        self.name.editTextChanged.connect(self._edited)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.confirm = buttons.addButton("", QDialogButtonBox.ButtonRole.AcceptRole)
        self.confirm.setDefault(True)
        buttons.accepted.connect(self._send)
        buttons.rejected.connect(self.reject)
        self.setLayout(
            column(self._prompt, self.name, self.problem, buttons, spacing=10, margins=(18, 16, 18, 14))
        )
        self.setMinimumWidth(400)

    def ask(self, verb: str, prompt: str, name: str, choices: Iterable[str], submit: Submit) -> None:
        self._submit = submit
        self.setWindowTitle(f"{verb} an icon")
        self.confirm.setText(verb)
        self._prompt.setText(prompt)
        self.name.clear()
        self.name.addItems(list(choices))
        self.name.setEditText(name)
        self._edited()
        self.open()
        self.name.setFocus()
        if field := self.name.lineEdit():
            field.selectAll()

    def _edited(self) -> None:
        self.problem.hide()
        self.confirm.setEnabled(bool(self.name.currentText().strip()))

    def _send(self) -> None:
        if self._submit:
            self.confirm.setEnabled(False)
            self._submit(" ".join(self.name.currentText().split()), self.accept, self._failed)

    def _failed(self, reason: str) -> None:
        self._edited()
        self.problem.setText(printable(reason))
        self.problem.show()
        self.name.setFocus()
