"""Brings the catalog's list of files into line with the folders."""

import os
import time
from collections.abc import Iterator
from pathlib import Path

from ssrdesk.indexing.reconcile import Findings, Reconciliation
from ssrdesk.indexing.suspects import Reader
from ssrdesk.photos.walk import FoundFile, Walk, is_clutter
from ssrdesk.store import files
from ssrdesk.store.files import Arrival, Location
from ssrdesk.store.records import Root, full_path
from ssrdesk.store.sidecar_files import set_sidecar
from ssrdesk.store.store import Store

STEP_SECONDS = 0.1


class Scan:
    """Iterating does the work in short steps, so that the first photos show while it goes on.

    Each step yields whether it changed the catalog. A scan that is abandoned marks nothing as missing.
    """

    def __init__(self, store: Store, reader: Reader, workers: int = 1) -> None:
        self.skipped = 0
        self.unreadable: list[Path] = []
        self.folders: list[str] = []
        self._store, self._reader, self._workers = store, reader, workers
        self._roots = store.catalog.roots.current()
        known = store.catalog.files.stamps()
        self._sizes = {size for _, _, _, size, _, _, _ in known}
        self._present: dict[Location, tuple[int, tuple[int, int, int | None]]] = {}
        self._absent: dict[int, Location] = {}
        self._unseen: dict[int, Location] = {}
        for file_id, root_id, path, size, mtime, ctime, is_present in known:
            location = root_id, path
            if is_present:
                self._present[location] = file_id, (size, mtime, ctime)
                self._unseen[file_id] = location
            else:
                self._absent[file_id] = location
        self._vacant = set(self._absent.values())
        self._findings = Findings()
        self._sidecars = store.catalog.files.sidecar_stamps()
        self._held: set[Location] = set()
        self._added: list[Arrival] = []
        self._new_sidecars: list[tuple[int, FoundFile | None]] = []
        self._incomplete_stamps: list[tuple[int, FoundFile]] = []
        self._step_ends = time.monotonic() + STEP_SECONDS

    def __iter__(self) -> Iterator[bool]:
        seen: set[tuple[int, int]] = set()
        for root in self._roots:
            yield from self._walk(root, seen)
        yield self._save()
        findings = self._findings
        findings.unseen = [
            file_id for file_id, location in self._unseen.items() if not findings.is_out_of_sight(*location)
        ]
        findings.absent = list(self._absent) if findings.arrivals else []
        changed = False
        for has_changed in Reconciliation(self._store, self._reader, findings, self._workers):
            changed |= has_changed
            if time.monotonic() > self._step_ends:
                yield changed
                changed, self._step_ends = False, time.monotonic() + STEP_SECONDS
        yield changed

    def _walk(self, root: Root, seen: set[tuple[int, int]]) -> Iterator[bool]:
        others = [other.path for other in self._roots if other != root]
        walk = Walk(root.path, [self._store.cache_folder, *others, *self._store.catalog.excluded()], seen)
        is_empty = True
        for found in walk:
            is_empty = False
            self._meet(root.id, found)
            if time.monotonic() > self._step_ends:
                yield self._save()
        self.skipped += walk.skipped
        self.folders += walk.folders
        unplugged = self._unplugged(root, walk)
        now = self._as_it_is(root, walk.mounts | unplugged, is_empty)
        self._findings.roots[root.id] = now
        if not now.offline:
            self._findings.out_of_sight[root.id] = {*walk.unreadable, *walk.placeholders, *unplugged}
            self.unreadable += [full_path(bytes(root.path), path) for path in {*walk.unreadable, *unplugged}]
        elif _identity(root.path) == root.identity:
            self._findings.emptied.add(root.id)
        if now != root:
            self._store.catalog.roots.record_scan(now)
            yield True

    def _meet(self, root_id: int, found: FoundFile) -> None:
        location = root_id, found.path
        if known := self._present.get(location):
            file_id, stamp = known
            if stamp == (*found.stamp[:2], None):
                self._incomplete_stamps.append((file_id, found))
            elif stamp != found.stamp:
                return self._hold(Arrival(root_id, found))
            del self._unseen[file_id]
            if self._sidecars.get(file_id) != (found.sidecar and found.sidecar[:2]):
                self._new_sidecars.append((file_id, found.sidecar))
        elif (
            location in self._vacant or found.stamp.size in self._sizes or (root_id, found.twin) in self._held
        ):
            self._hold(Arrival(root_id, found))
        else:
            self._added.append(Arrival(root_id, found))
        return None

    def _hold(self, arrival: Arrival) -> None:
        """Which photo this is can be known only once all is walked."""
        self._findings.arrivals.append(arrival)
        self._held.add(arrival.location)

    def _unplugged(self, root: Root, walk: Walk) -> set[bytes]:
        """The folders inside the root where another drive was mounted, and which are now empty or gone."""
        gone = {mount for mount in root.mounts - walk.mounts if _is_empty(full_path(bytes(root.path), mount))}
        paths = [path for root_id, path in self._unseen.values() if root_id == root.id] if gone else []
        return {mount for mount in gone if any(path.startswith(mount + b"/") for path in paths)}

    def _as_it_is(self, root: Root, mounts: set[bytes], has_no_photos: bool) -> Root:
        """An unplugged drive leaves no folder, or an empty mount point. Asked last, as it may go mid-scan."""
        identity = _identity(root.path)
        if identity and not _is_empty(root.path):
            return root._replace(offline=False, identity=identity, mounts=frozenset(mounts))
        had_photos = not has_no_photos or any(root_id == root.id for root_id, _ in self._unseen.values())
        return root._replace(offline=had_photos or not os.access(root.path, os.R_OK))

    def _save(self) -> bool:
        has_changes = bool(self._added or self._new_sidecars or self._incomplete_stamps)
        if has_changes:
            with self._store.catalog.changing() as changes:
                for arrival in self._added:
                    files.add(changes, arrival)
                for file_id, sidecar in self._new_sidecars:
                    set_sidecar(changes, file_id, sidecar)
                files.complete_stamps(changes, self._incomplete_stamps)
        self._added, self._new_sidecars, self._incomplete_stamps = [], [], []
        self._step_ends = time.monotonic() + STEP_SECONDS
        return has_changes


def _is_empty(folder: Path) -> bool:
    """But for what a file manager leaves in any folder that it has shown."""
    try:
        with os.scandir(folder) as entries:
            return all(is_clutter(entry.name) for entry in entries)
    except OSError:
        return True


def _identity(folder: Path) -> str | None:
    try:
        status = folder.stat()
    except OSError:
        return None
    return f"{status.st_dev}:{status.st_ino}"
