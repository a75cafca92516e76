"""Pictures of taught icons and their examples, made off the GUI thread."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage

from ssrdesk.gui.look.drawing import rect_of
from ssrdesk.gui.look.images import decode_preview
from ssrdesk.gui.look.own_icons import TaughtIcon
from ssrdesk.library import Library, TaughtExample
from ssrdesk.query.model import Box
from ssrdesk.query.vocabulary import BUILT_IN, Icon

SYMBOL_SIDE = 72


@dataclass(frozen=True)
class Example:
    id: int
    image: QImage
    box: Box
    right: bool


def load_examples(library: Library, name: str) -> list[Example]:
    return [
        Example(each.id, decode_preview(each.preview), each.box, each.right)
        for each in library.taught_examples(name)
    ]


def load_icons(library: Library) -> list[Icon]:
    """All but the built-in ones."""
    return [
        TaughtIcon(**vars(icon), picture=_symbol(library.taught_examples(icon.name))) if icon.taught else icon
        for icon in library.vocabulary()
        if icon not in BUILT_IN
    ]


def _symbol(examples: list[TaughtExample]) -> QImage | None:
    first = next((each for each in examples if each.right), None)
    if first is None or (image := decode_preview(first.preview)).isNull():
        return None
    box = rect_of(first.box, QRectF(image.rect()))
    side = round(min(max(box.width(), box.height(), 1), image.width(), image.height()))
    left = max(0, min(round(box.center().x() - side / 2), image.width() - side))
    top = max(0, min(round(box.center().y() - side / 2), image.height() - side))
    crop = image.copy(left, top, side, side)
    return crop.scaled(SYMBOL_SIDE, SYMBOL_SIDE, mode=Qt.TransformationMode.SmoothTransformation)
