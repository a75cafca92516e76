"""An icon that a user has taught has no SVG of its own."""

from dataclasses import dataclass, field

from PySide6.QtGui import QImage

from ssrdesk.query.vocabulary import Icon


@dataclass(frozen=True)
class TaughtIcon(Icon):
    picture: QImage | None = field(default=None, compare=False)  # a square crop of its first example
