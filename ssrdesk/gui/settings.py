"""The window's settings file."""

from pathlib import Path
from typing import TypeVar, cast

from PySide6.QtCore import QSettings

Value = TypeVar("Value")


class Settings:
    def __init__(self, file: Path) -> None:
        self._stored = QSettings(str(file), QSettings.Format.IniFormat)

    def get(self, key: str, default: Value) -> Value:
        return cast(Value, self._stored.value(key, default, type(default)))

    def save(self, **values: object) -> None:
        for key, value in values.items():
            self._stored.setValue(key, value)
        self._stored.sync()
