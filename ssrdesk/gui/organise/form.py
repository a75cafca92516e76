"""A small dialog of fields, which stays open until what it asks for has been accepted."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QLayout, QLineEdit, QPushButton, QWidget

from ssrdesk.gui.controllers.lane import UNEXPECTED
from ssrdesk.gui.controllers.organiser import Outcome
from ssrdesk.gui.look.text import printable
from ssrdesk.gui.look.widgets import Part, column, label

Submit = Callable[[Outcome], object]


class Form(QDialog):
    def __init__(
        self, parent: QWidget, title: str, prompt: str, verb: str, submit: Submit, *fields: Part
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.problem = label(role="warning", wrap=True)
        self.problem.hide()
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._buttons.rejected.connect(self.reject)
        self._sending = False
        self.confirm = self.add_button(verb, submit, QDialogButtonBox.ButtonRole.AcceptRole)
        self.confirm.setProperty("role", "accent")
        self.confirm.setDefault(True)
        heading = label(printable(prompt), wrap=True)
        heading.setFixedWidth(420)
        layout = column(heading, *fields, self.problem, self._buttons, spacing=10, margins=(18, 16, 18, 14))
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.finished.connect(self._discard)
        self.open()
        self._focus_first_field()

    def add_button(
        self,
        text: str,
        submit: Submit,
        role: QDialogButtonBox.ButtonRole = QDialogButtonBox.ButtonRole.ResetRole,
    ) -> QPushButton:
        button = self._buttons.addButton(text, role)
        button.clicked.connect(lambda: self._send(submit))
        return button

    def reject(self) -> None:
        if not self._sending:
            super().reject()

    def _send(self, submit: Submit) -> None:
        if not self._sending:
            self._sending = True
            try:
                submit(Outcome(self.accept, self._failed))
            except Exception:
                self._failed(UNEXPECTED)
                raise

    def _failed(self, reason: str) -> None:
        self._sending = False
        self.problem.setText(printable(reason))
        self.problem.show()
        self._focus_first_field()

    def _focus_first_field(self) -> None:
        if first := next((each for each in self.findChildren(QWidget) if _takes_input(each)), None):
            first.setFocus(Qt.FocusReason.TabFocusReason)

    def _discard(self) -> None:
        self.deleteLater()


def text_field(name: str, text: str = "", hint: str = "") -> QLineEdit:
    field = QLineEdit(text, placeholderText=hint)
    field.setAccessibleName(name)
    return field


def ask_name(
    parent: QWidget,
    title: str,
    prompt: str,
    verb: str,
    submit: Callable[[str, Outcome], object],
    name: str = "",
    choices: Iterable[str] = (),
) -> None:
    edit = text_field("Name", name)
    fields: list[QWidget] = [edit]
    if choices := list(choices):
        box = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        box.setLineEdit(edit)
        box.setCompleter(None)  # type: ignore[arg-type]  # or a new "Rome" would become "Rome 2019"
        box.addItems(choices)
        box.setCurrentIndex(-1)
        box.setAccessibleName("Name")
        fields = [box]
    Form(parent, title, prompt, verb, lambda outcome: submit(" ".join(edit.text().split()), outcome), *fields)


def _takes_input(widget: QWidget) -> bool:
    return bool(widget.accessibleName()) and widget.focusPolicy() != Qt.FocusPolicy.NoFocus
