"""The icons that a user makes. They have no SVG of their own."""

import zlib
from dataclasses import dataclass, field

from PySide6.QtGui import QImage

from ssrdesk.query.vocabulary import Icon

_TYPED_COLOURS = ("#7c5cd6", "#c2479b", "#2f8f83", "#c75b39", "#4a6fd0", "#8a7a1f")


@dataclass(frozen=True)
class TypedIcon(Icon):
    @classmethod
    def of(cls, text: str) -> "TypedIcon":
        """The same words always get the same colour."""
        number = zlib.crc32(text.encode(errors="replace"))
        return cls(text, _TYPED_COLOURS[number % len(_TYPED_COLOURS)], is_thing=True)

    @property
    def label(self) -> str:
        return f"“{self.name}”"


@dataclass(frozen=True)
class TaughtIcon(Icon):
    picture: QImage | None = field(default=None, compare=False)  # a square crop of its first example

    @property
    def label(self) -> str:
        return self.name
