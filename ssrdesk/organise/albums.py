from collections.abc import Iterable
from typing import NamedTuple

from ssrdesk.arrays import Array
from ssrdesk.organise.named import NamedRows
from ssrdesk.organise.searches import follow_album
from ssrdesk.organise.undo import Undo
from ssrdesk.store.catalog import Catalog


class Album(NamedTuple):
    name: str
    photos: int


class Albums(NamedRows):
    noun = "album"

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._table = self._albums = catalog.albums

    def all(self) -> list[Album]:
        return sorted(map(Album._make, self._albums.counts()), key=lambda album: album.name.casefold())

    def photo_ids(self, name: str) -> Array:
        return self._albums.item_ids(self.id_of(name))

    def add(self, name: str, ids: Iterable[int] = ()) -> Undo:
        """Makes the album if there is none."""
        ids = list(ids)
        self._catalog.refuse_unknown(ids)
        return self._add(name, ids)

    def _add(self, name: str, ids: Iterable[int]) -> Undo:
        known = self._id(name)
        added = self._albums.add(self._albums.names().get(known or 0, self._clean(name)), ids)

        def take_back() -> Undo:
            has_no_others = known is None and set(self.photo_ids(name).tolist()) <= set(added)
            return self.delete(name) if has_no_others else self.remove(name, added)

        return Undo(take_back)

    def remove(self, name: str, ids: Iterable[int]) -> Undo:
        removed = self._albums.remove(self.id_of(name), ids)
        return Undo(lambda: self._add(name, removed))

    def delete(self, name: str) -> Undo:
        """The photos stay in the library."""
        ids, known_as = self.photo_ids(name), self._albums.names()[self.id_of(name)]
        self._albums.delete(self.id_of(name))
        return Undo(lambda: self._add(known_as, ids))

    def rename(self, old: str, new: str) -> None:
        super().rename(old, new)
        follow_album(self._catalog, self._clean(old), self._clean(new))
