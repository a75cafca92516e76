"""Thumbnails at exactly the size on screen: from the preview at once, then from the original if sharper."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from cachetools import LRUCache
from PySide6.QtCore import QObject, QSize, Qt, QTimer
from PySide6.QtGui import QImage

from ssrdesk.changes import Aspect, CatalogChange
from ssrdesk.gui.controllers.lane import Job, Lane
from ssrdesk.gui.look.images import decode_preview, to_qimage
from ssrdesk.gui.state.event import Event
from ssrdesk.library import Library, Photo

CACHE_BYTES = 192 * 2**20
ENTRY_BYTES = 2000
MOST_OUTDATED = 1000  # when more photos than this have changed, all are taken to have
NOT_SHOWN = Aspect.TAGS | Aspect.PLACE | Aspect.ALBUMS | Aspect.SEARCHES | Aspect.ICONS
BLURRY_ENLARGEMENT = 1.15
REST_MILLISECONDS = 150  # originals are left alone while the grid is scrolling or being re-ranked


@dataclass(frozen=True)
class Thumbnail:
    photo: Photo
    image: QImage | None  # None until indexing has made a preview
    room: QSize  # what it was fitted into, in device pixels
    edition: int
    blurry: bool = False  # the original would look better
    from_original: bool = False


class Thumbnails(QObject):
    def __init__(self, library: Library, parent: QObject) -> None:
        super().__init__(parent)
        self.arrived: Event[[]] = Event()
        self.previews_wanted: Event[[list[int]]] = Event()
        self.lanes = self._quick, self._sharp = Lane("previews", self), Lane("originals", self)
        self._library = library
        self._cache: LRUCache[int, Thumbnail] = LRUCache(CACHE_BYTES, getsizeof=_bytes_of)
        self.visible: Sequence[int] = ()
        self._nearby: Sequence[int] = ()
        self._room = QSize()
        self._edition = self._oldest_good_edition = 0
        self._oldest_good_of: dict[int, int] = {}  # for the photos that have changed since
        self._rest = QTimer(self, singleShot=True, interval=REST_MILLISECONDS)
        self._rest.timeout.connect(self._at_rest)

    def get(self, photo_id: int) -> Thumbnail | None:
        """Perhaps of another size, while the right one is on its way."""
        return self._cache.get(photo_id)

    def want(self, visible: Sequence[int], nearby: Sequence[int], room: QSize) -> None:
        """Replaces all earlier requests."""
        if (visible, nearby, room) != (self.visible, self._nearby, self._room):
            self.visible, self._nearby, self._room = visible, nearby, room
            self._sharp.replace()
            self._request()

    def follow(self, change: CatalogChange) -> None:
        """Loads those that have changed, and looks again for previews that were not there."""
        if not change.aspects & ~NOT_SHOWN:
            return
        self._edition += 1
        if change.ids is not None and len(change.ids) + len(self._oldest_good_of) <= MOST_OUTDATED:
            self._oldest_good_of |= dict.fromkeys(change.ids, self._edition)
        elif change.aspects != Aspect.INDEX:
            self._oldest_good_edition, self._oldest_good_of = self._edition, {}
        self._request()

    def _request(self) -> None:
        room, edition = self._room, self._edition
        self._quick.replace(
            *(
                Job(
                    partial(_from_preview, self._library, photo_id, room, edition, self.get(photo_id)),
                    self._keep,
                    failed=lambda _: None,  # it has left the library, and leaves the grid next
                    key=(photo_id, room.width(), edition),
                )
                for photo_id in (*self.visible, *self._nearby)
                if not self._is_current(self.get(photo_id))
            )
        )
        self._rest.start()

    def _is_current(self, thumbnail: Thumbnail | None) -> bool:
        if thumbnail is None or thumbnail.room != self._room:
            return False
        oldest_good = self._oldest_good_of.get(thumbnail.photo.id, self._oldest_good_edition)
        return thumbnail.edition >= (oldest_good if thumbnail.image else self._edition)

    def _at_rest(self) -> None:
        shown = [each for each in map(self.get, self.visible) if each and each.room == self._room]
        self.previews_wanted.emit([each.photo.id for each in shown if each.image is None])
        self._sharp.replace(
            *(
                Job(
                    partial(_from_original, self._library, each),
                    self._keep_sharpened,
                    failed=lambda _, each=each: self._keep_sharpened(replace(each, blurry=False)),  # type: ignore[misc]
                    key=(each.photo.id, each.room.width(), each.edition),
                )
                for each in shown
                if each.blurry
            )
        )

    def _keep_sharpened(self, thumbnail: Thumbnail) -> None:
        known = self.get(thumbnail.photo.id)
        if known and (known.room, known.edition) == (thumbnail.room, thumbnail.edition):
            self._keep(thumbnail)

    def _keep(self, thumbnail: Thumbnail) -> None:
        self._cache[thumbnail.photo.id] = thumbnail
        if thumbnail.blurry or thumbnail.image is None:
            self._rest.start()
        self.arrived.emit()


def _bytes_of(thumbnail: Thumbnail) -> int:
    return ENTRY_BYTES + (thumbnail.image.sizeInBytes() if thumbnail.image else 0)


def _from_preview(
    library: Library, photo_id: int, room: QSize, edition: int, old: Thumbnail | None
) -> Thumbnail:
    photo = library.photo(photo_id)
    if old and old.image and old.from_original and old.photo.frame_key == photo.frame_key:
        # Going back to the preview would flash blurry.
        blurry = photo.state == "ok" and (old.blurry or room.width() > old.room.width())
        return Thumbnail(photo, _fit(old.image, room), room, edition, blurry, from_original=True)
    preview = decode_preview(library.preview(photo_id) or b"")
    if preview.isNull():
        return Thumbnail(photo, None, room, edition)
    image = _fit(preview, room)
    worth_having = min(image.width(), photo.width or 0)
    blurry = photo.state == "ok" and worth_having > preview.width() * BLURRY_ENLARGEMENT
    return Thumbnail(photo, image, room, edition, blurry)


def _from_original(library: Library, thumbnail: Thumbnail) -> Thumbnail:
    assert thumbnail.image is not None
    original = library.picture(thumbnail.photo.id, min(thumbnail.image.width(), thumbnail.image.height()))
    return replace(
        thumbnail, image=_fit(to_qimage(original), thumbnail.room), blurry=False, from_original=True
    )


def _fit(image: QImage, room: QSize) -> QImage:
    size = image.size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
    return image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
