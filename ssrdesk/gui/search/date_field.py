"""A field for one end of a range of dates. A year or a month will do, which a QDateEdit cannot take."""

from datetime import date

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from ssrdesk.errors import UserError
from ssrdesk.query.dates import parse_date


class DateField(QLineEdit):
    entered = Signal()

    def __init__(self, name: str, is_end: bool) -> None:
        super().__init__(placeholderText="2019, 2019-07 or 2019-07-31")
        self._is_end = is_end
        self.value: date | None = None
        self.understood = True
        self.setAccessibleName(name)
        self.editingFinished.connect(self.read)

    def set_value(self, value: date | None) -> None:
        if value != self.value:
            self.value, self.understood = value, True
            self.setText(value.isoformat() if value else "")

    def read(self) -> None:
        try:
            self.value, self.understood = parse_date(self.text(), self._is_end), True
        except UserError:
            self.understood = False
        self.entered.emit()
