"""Brings the catalog's list of files into line with the folders."""

import os
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ssrdesk.organise.searches import SavedSearches
from ssrdesk.photos.fingerprint import fingerprint
from ssrdesk.photos.walk import FoundFile, Walk
from ssrdesk.store import files
from ssrdesk.store.files import Arrival, Changes, KnownFile
from ssrdesk.store.records import Root, full_path
from ssrdesk.store.store import Store

STEP_SECONDS = 0.1


class Scan:
    """Iterating does the work in short steps, so that the first photos show while it goes on.

    Each step yields whether it changed the catalog. A scan that is abandoned marks nothing as missing.
    """

    def __init__(self, store: Store) -> None:
        self.skipped = 0
        self.unreadable: list[Path] = []
        self.folders: list[str] = []
        self._store = store
        self._roots = {root.id: root for root in store.catalog.roots()}
        known = files.known_files(store.catalog.database)
        self._unseen = {photo.id: photo for photo in known}
        self._sizes = {photo.size for photo in known}
        by_presence = sorted(known, key=lambda photo: not photo.missing)
        self._at = {(photo.root_id, photo.path): photo for photo in by_presence}
        self._unsettled: list[Arrival] = []  # which photo these are is known only once all is walked
        self._offline: set[int] = set()
        self._hidden: dict[int, set[bytes]] = {}
        self._changes = Changes()
        self._step_ends = time.monotonic() + STEP_SECONDS

    def __iter__(self) -> Iterator[bool]:
        seen: set[tuple[int, int]] = set()
        for root in self._roots.values():
            yield from self._walk(root, seen)
        moves: dict[Arrival, KnownFile] = {}
        yield from self._find_moves(moves)
        self._settle(moves)
        changed = self._save()
        places = {
            self._path(photo.root_id, photo.path): self._path(root_id, file.path)
            for (root_id, file), photo in moves.items()
            if photo.root_id in self._roots
        }
        if places:
            SavedSearches(self._store.catalog.database).follow_files(lambda path: places.get(path, path))
        yield changed

    def _walk(self, root: Root, seen: set[tuple[int, int]]) -> Iterator[bool]:
        others = [other.path for other in self._roots.values() if other != root]
        walk = Walk(root.path, [self._store.cache_folder, *others, *self._store.catalog.excluded()], seen)
        for file in walk:
            known = self._at.get((root.id, file.path))
            if known and not known.missing and (known.size, known.mtime_ns) == (file.size, file.mtime_ns):
                del self._unseen[known.id]
                if known.sidecar_ns != file.sidecar_ns:
                    self._changes.moved.append((known.id, Arrival(root.id, file)))
            elif known or file.size in self._sizes:
                self._unsettled.append(Arrival(root.id, file))
            else:
                self._changes.added.append(Arrival(root.id, file))
            if time.monotonic() > self._step_ends:
                yield self._save()
        self.skipped += walk.skipped
        self.folders += walk.folders
        self._hidden[root.id] = {*walk.unreadable, *walk.placeholders}
        if self._is_offline(root):
            self._offline.add(root.id)
        else:
            self.unreadable += [self._path(root.id, path) for path in walk.unreadable]
        if root.offline != (root.id in self._offline):
            self._changes.offline[root.id] = not root.offline

    def _is_offline(self, root: Root) -> bool:
        """An unplugged drive leaves no folder, or an empty mount point. Asked last, as it may go mid-scan."""
        try:
            with os.scandir(root.path) as entries:
                if any(entries):
                    return False
        except OSError:
            return True
        return any(photo.root_id == root.id and not photo.missing for photo in self._unseen.values())

    def _find_moves(self, moves: dict[Arrival, KnownFile]) -> Iterator[bool]:
        vacated: dict[object, list[KnownFile]] = defaultdict(list)
        for photo in self._unseen.values():
            if not self._is_hidden(photo):
                vacated[photo.fingerprint or _outward_look(photo)].append(photo)
        sizes = {photo.size for photos in vacated.values() for photo in photos if photo.fingerprint}
        # Files that are still in a known place choose first, so that a new copy cannot take their photo.
        for arrival in sorted(self._unsettled, key=lambda arrival: self._known_at(arrival) is None):
            by_content = arrival.file.size in sizes and vacated[self._fingerprint(arrival)]
            if candidates := by_content or vacated.get(_outward_look(arrival.file)):
                here, name = self._known_at(arrival), os.path.basename(arrival.file.path)
                photo = max(candidates, key=lambda c: (c == here, os.path.basename(c.path) == name))
                candidates.remove(photo)
                # A fingerprint samples a file, so a new time in the same place may still be an edit.
                if photo != here or photo.mtime_ns == arrival.file.mtime_ns:
                    moves[arrival] = self._unseen.pop(photo.id)
            if time.monotonic() > self._step_ends:
                yield self._save()

    def _settle(self, moves: dict[Arrival, KnownFile]) -> None:
        for arrival in self._unsettled:
            if arrival in moves:
                self._changes.moved.append((moves[arrival].id, arrival))
            elif (here := self._known_at(arrival)) and self._unseen.pop(here.id, None):
                self._changes.edited.append((here.id, arrival))
            else:
                self._changes.added.append(arrival)
        self._changes.gone = [
            photo.id
            for photo in self._unseen.values()
            if not (photo.missing or photo.root_id in self._offline or self._is_hidden(photo))
        ]

    def _path(self, root_id: int, relative: bytes) -> Path:
        return full_path(bytes(self._roots[root_id].path), relative)

    def _known_at(self, arrival: Arrival) -> KnownFile | None:
        return self._at.get((arrival.root_id, arrival.file.path))

    def _is_hidden(self, photo: KnownFile) -> bool:
        """Whether it lies where the walk could not look."""
        if photo.root_id in self._offline or not (hidden := self._hidden.get(photo.root_id)):
            return False
        parts = photo.path.split(b"/")
        return any(b"/".join(parts[:depth]) in hidden for depth in range(len(parts) + 1))

    def _fingerprint(self, arrival: Arrival) -> bytes | None:
        try:
            return fingerprint(self._path(arrival.root_id, arrival.file.path))
        except OSError:
            return None

    def _save(self) -> bool:
        changes, self._changes = self._changes, Changes()
        files.apply(self._store.catalog.database, changes)
        self._step_ends = time.monotonic() + STEP_SECONDS
        return changes != Changes()


def _outward_look(file: FoundFile | KnownFile) -> tuple[bytes, int, int]:
    """All there is to know a file by before it has been read."""
    return os.path.basename(file.path), file.size, file.mtime_ns
