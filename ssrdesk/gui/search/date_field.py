"""A field for one end of a range of dates. A year or a month will do, which a QDateEdit cannot take."""

import calendar
import re
from datetime import date

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit


def parse_date(text: str, is_end: bool) -> date | None:
    """The first day of a year or month, or for an end its last. Raises ValueError."""
    if not text.strip():
        return None
    found = re.fullmatch(r"(\d{4})(?:[-/. ](\d\d?)(?:[-/. ](\d\d?))?)?", text.strip())
    if not found:
        raise ValueError(text)
    year, month = int(found[1]), int(found[2] or (12 if is_end else 1))
    return date(year, month, int(found[3] or (calendar.monthrange(year, month)[1] if is_end else 1)))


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
        except ValueError:
            self.understood = False
        self.entered.emit()
