"""The preview of any picture file: from the cache where that has it, else from the file."""

import os
from functools import lru_cache
from pathlib import Path

from ssrdesk.errors import UserError
from ssrdesk.photos.fingerprint import Stamp
from ssrdesk.store.store import Store


class AnyPicture:
    def __init__(self, store: Store, path: Path) -> None:
        self._store = store
        self.path = Path(os.path.expanduser(path))  # Path's own method raises for a name such as ~photo.jpg
        self.stamp = _stamp(self.path)
        self.photo = photo = store.catalog.photo_at(self.path)
        is_as_indexed = photo and (self.stamp is None or photo.stamp.describes(self.stamp))  # or offline
        self.frame_key = photo.frame_key if photo and is_as_indexed else None

    def preview(self) -> bytes:
        if self.frame_key and (stored := self._store.previews.get(self.frame_key)):
            return stored
        return _file_preview(self.path, self.stamp, self.photo.rotation if self.photo else 0)


def _stamp(path: Path) -> Stamp | None:
    try:
        return Stamp.of(os.stat(path))
    except OSError:
        return None


@lru_cache(maxsize=128)
def _file_preview(path: Path, stamp: Stamp | None, rotation: int) -> bytes:
    from ssrdesk.photos.decode import UnreadablePhoto, make_preview, turn_preview

    try:
        return turn_preview(make_preview(path).jpeg, rotation)
    except UnreadablePhoto as error:
        raise UserError(f"Cannot read {path}: {error}.") from error
