"""The viewer's work off the GUI thread."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from ssrdesk.engines.icon_map import Region, Thing
from ssrdesk.gui.look.images import decode_preview, to_qimage
from ssrdesk.library import Library, Photo
from ssrdesk.query.vocabulary import Icon

MOST_PIXELS = 50_000_000  # 200 MB as a QImage
SMALLEST_LEVEL = 600
OVERLAY_SIDE = 800


@dataclass(frozen=True)
class Overlay:
    tint: QImage
    regions: list[Region]
    things: tuple[Thing, ...]

    @property
    def icons(self) -> list[Icon]:
        return [thing.icon for thing in self.things] + [region.icon for region in self.regions]


def load_preview(library: Library, photo_id: int) -> tuple[Photo, QImage]:
    return library.photo(photo_id), decode_preview(library.preview(photo_id) or b"")


def load_original(library: Library, photo: Photo, most_pixels: int = MOST_PIXELS) -> list[QImage]:
    """The picture, then ever smaller halves of it: painting can shrink smoothly only by up to two."""
    width, height = photo.width or 1, photo.height or 1
    shrink = (most_pixels / (width * height)) ** 0.5
    levels = [
        to_qimage(library.picture(photo.id, max(1, int(min(width, height) * shrink)) if shrink < 1 else None))
    ]
    while min(levels[-1].width(), levels[-1].height()) > SMALLEST_LEVEL:
        levels.append(
            levels[-1].scaled(levels[-1].size() / 2, mode=Qt.TransformationMode.SmoothTransformation)
        )
    return levels


def load_overlay(library: Library, photo: Photo, engine: str) -> Overlay:
    icon_map = library.icon_map(photo.path, engine)
    size = (photo.width or 1, photo.height or 1)
    width, height = (max(8, round(OVERLAY_SIDE * side / max(size))) for side in size)
    return Overlay(to_qimage(icon_map.tint(width, height)), icon_map.regions(), icon_map.things)
