"""Finds, for a photo that has gone, a file that is an edit of it."""

import json
from collections import defaultdict
from collections.abc import Hashable, Sequence

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.organise.recognition import appearance_of
from ssrdesk.photos import identity
from ssrdesk.store.records import NEW, File
from ssrdesk.store.store import Store

MOST_COMPARED = 8  # pictures, for each lost photo and kind of clue
_SKETCH_SIZE = (12, 12)

Clue = tuple[str, Hashable]


class EditedVersions:
    """Compares pictures, so it needs a clue where to look. The next shot of a burst resembles a photo as an
    edit does, so only a file that came as the photo went can do without the photo's name."""

    def __init__(self, store: Store, candidates: Sequence[File]) -> None:
        self._store = store
        self._by_clue: dict[Clue, list[File]] = defaultdict(list)
        self._sketches: dict[Clue, Array] = {}
        for file in candidates:
            for clue in _clues(file):
                self._by_clue[clue].append(file)

    def of(self, lost: File) -> tuple[File, int] | None:
        """The file, and the degrees clockwise by which it has been turned."""
        clues = [each for each in _clues(lost) if each in self._by_clue]
        clues = [(kind, value) for kind, value in clues if lost.unsettled or kind != "size"]
        if not clues:
            return None
        old = appearance_of(self._store, lost)
        for clue in clues:
            for file in self._likeliest(lost, clue):
                if file.item_id != lost.item_id and (edit := self._edit(lost, old, file, clue)):
                    return file, edit.turn
        return None

    def _likeliest(self, lost: File, clue: Clue) -> list[File]:
        files = self._by_clue[clue]
        if len(files) <= MOST_COMPARED:
            return files
        if clue not in self._sketches:
            self._sketches[clue] = np.stack([self._sketch(file) for file in files])
        likeness = self._sketches[clue] @ self._sketch(lost)
        return [files[index] for index in np.argsort(-likeness, kind="stable")[:MOST_COMPARED]]

    def _sketch(self, file: File) -> Array:
        """A few grey levels, scaled so that the product of two sketches is their correlation."""
        from ssrdesk.photos.alignment import pixels
        from ssrdesk.photos.reading import open_miniature

        small = self._store.catalog.files.miniature(file.id)
        grey = pixels(open_miniature(small).convert("L"), _SKETCH_SIZE) if small else np.zeros(_SKETCH_SIZE)
        levels = (grey - grey.mean()).ravel()
        return levels / max(float(np.linalg.norm(levels)), 1.0)

    def _edit(self, lost: File, old: identity.Appearance, file: File, clue: Clue) -> identity.Edited | None:
        from ssrdesk.photos.likeness import is_copy, is_indistinguishable

        kind, new = clue[0], appearance_of(self._store, file)
        came_as_it_went = file.unsettled == NEW and lost.unsettled
        if not (old.picture and new.picture):  # as after an upgrade with the cache lost
            is_only_match = kind == "moment" and self._by_clue[clue] == [file] and _size(file) == _size(lost)
            is_candidate = bool(came_as_it_went and is_only_match)
        elif came_as_it_went:
            is_candidate = kind != "size" or is_copy(old.picture, new.picture)
        elif kind == "moment":
            is_candidate = _stem(file) == _stem(lost) or is_indistinguishable(old.picture, new.picture)
        else:
            is_candidate = kind == "location" or (kind == "name" and file.unsettled == NEW)
        return identity.as_edit(old, new, in_doubt=False) if is_candidate else None


def _clues(file: File) -> list[Clue]:
    clues = [
        ("location", file.shot_name),
        ("moment", file.captured and file.captured.partition(".")[0]),
        ("name", _stem(file)),
        ("size", _size(file)),
    ]
    return [(kind, value) for kind, value in clues if value]


def _size(file: File) -> tuple[int, ...]:
    return tuple(json.loads(file.facts).get("size", ()))


def _stem(file: File) -> bytes:
    return file.name.rpartition(b".")[0].lower()
