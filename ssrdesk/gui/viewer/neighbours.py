"""The photos on either side of the one in the viewer, decoded at screen size before they are asked for."""

from functools import partial

from PySide6.QtGui import QImage

from ssrdesk.gui.controllers.lane import Job, Lane
from ssrdesk.gui.viewer.loading import load_original
from ssrdesk.library import Library, Photo


class Neighbours:
    def __init__(self, library: Library, lane: Lane) -> None:
        self._library, self._lane = library, lane
        self._wanted: list[int] = []
        self._loaded: dict[int, tuple[Photo, list[QImage]]] = {}

    def get(self, photo: Photo) -> list[QImage]:
        known, levels = self._loaded.get(photo.id, (photo, []))
        return levels if known.frame_key == photo.frame_key else []

    def want(self, ids: list[int], pixels: int = 0) -> None:
        self._wanted = ids
        self._loaded = {each: self._loaded[each] for each in ids if each in self._loaded}
        missing = (each for each in ids if each not in self._loaded)
        self._lane.replace(
            *(Job(partial(self._load, each, pixels), self._keep, lambda _: None, each) for each in missing)
        )

    def _load(self, photo_id: int, pixels: int) -> tuple[Photo, list[QImage]]:
        photo = self._library.photo(photo_id)
        return photo, load_original(self._library, photo, pixels)

    def _keep(self, loaded: tuple[Photo, list[QImage]]) -> None:
        if loaded[0].id in self._wanted:
            self._loaded[loaded[0].id] = loaded
