"""What the passes have found: from the store where they have been, else from the file."""

import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from ssrdesk.engines.protocol import Pass
from ssrdesk.engines.registry import words_pass
from ssrdesk.errors import UserError
from ssrdesk.photos.fingerprint import Stamp
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.records import Photo
from ssrdesk.store.rows import Row
from ssrdesk.store.store import Store


class Sources:
    """The library as it is at one moment, whatever indexing adds meanwhile."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.listing = store.catalog.listing()
        self.lessons = store.lessons.all()
        self.words_on: bool = store.catalog.setting("words", False)
        self._indexed: dict[Pass, Indexed] = {}

    def indexed(self, source: Pass) -> Indexed:
        if source not in self._indexed:
            self._indexed[source] = self._store.indexed(source.schema, self.listing)
        return self._indexed[source]

    def words_cover(self, engine: Pass) -> bool:
        """Whether the words pass has reached just the photos that the engine has."""
        return self.words_on and np.array_equal(
            self.indexed(words_pass()).places, self.indexed(engine).places
        )

    def versions(self, paths: Sequence[Path]) -> tuple[object, ...]:
        """Something that changes when one of the files does."""
        return tuple(_version(_expanded(path)) for path in paths)

    def describe(self, source: Pass, preview: bytes) -> Row:
        return _describe(source, preview)

    def photo_at(self, path: Path) -> Photo | None:
        return self._store.catalog.photo_at(path)

    def rows(self, source: Pass, paths: Sequence[Path]) -> list[Row]:
        return [self._row(source, _expanded(path)) for path in paths]

    def preview(self, path: Path) -> bytes:
        photo = self._unchanged_photo(path := _expanded(path))
        if photo and (stored := self._store.previews.get(photo.frame_key)):
            return stored
        known = photo or self.photo_at(path)
        return _file_preview(path, _version(path), known.rotation if known else 0)

    def _row(self, source: Pass, path: Path) -> Row:
        photo, indexed = self._unchanged_photo(path), self.indexed(source)
        if photo and (row := indexed.rows.find(photo.frame_key)) is not None:
            return row
        return _describe(source, self.preview(path))

    def _unchanged_photo(self, path: Path) -> Photo | None:
        """An offline photo counts as unchanged."""
        photo = self.photo_at(path)
        version = _version(path)
        return photo if photo and (version is None or photo.stamp.describes(version)) else None


def _expanded(path: Path) -> Path:
    return Path(os.path.expanduser(path))  # Path's own method raises for a name such as ~photo.jpg


def _version(path: Path) -> Stamp | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return Stamp.of(status)


@lru_cache(maxsize=128)
def _file_preview(path: Path, version: Stamp | None, rotation: int) -> bytes:
    from ssrdesk.photos.decode import UnreadablePhoto, make_preview, turn_preview

    try:
        return turn_preview(make_preview(path).jpeg, rotation)
    except UnreadablePhoto as error:
        raise UserError(f"Cannot read {path}: {error}.") from error


@lru_cache(maxsize=256)
def _describe(source: Pass, jpeg: bytes) -> Row:
    from ssrdesk.photos.decode import open_preview

    return source.describe(open_preview(jpeg))
