"""Finds known files that are now somewhere else, by their bytes."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from ssrdesk.matching import pair_by_key
from ssrdesk.photos.fingerprint import digest, fingerprint, inode_of, is_told_by_fingerprint
from ssrdesk.store.files import Arrival
from ssrdesk.store.records import File, Root, full_path

FileKey = Callable[[File], Hashable | None]
ArrivalKey = Callable[[Arrival], Hashable | None]
Step = tuple[Arrival, File | None]


def _by_location(inode: int | None, root_id: int, path: bytes) -> Hashable:
    return root_id, path


# Among identical files, what tells which is which, the surest first. Each is given an inode, root and path.
_CLUES: list[Callable[[int | None, int, bytes], Hashable]] = [
    lambda inode, root_id, path: inode or (root_id, path),
    _by_location,
    lambda inode, root_id, path: tuple(path.split(b"/")[-2:]),
    lambda inode, root_id, path: os.path.basename(path),
    lambda inode, root_id, path: (),
]
_FAT_TICK_NS = 10**7


class MoveFinder:
    """`steps` reads files as it needs them, and yields after each, with the match if it found one."""

    def __init__(self, arrivals: Sequence[Arrival], roots: Mapping[int, Root]) -> None:
        self.unmatched = dict.fromkeys(arrivals)
        self.matched: dict[int, Arrival] = {}  # by the known file's id
        self.remounted: set[int] = set()  # offline roots, most of whose files have been found elsewhere
        self._roots = roots
        self._sizes: set[int] = set()
        self._fingerprints: set[bytes | None] = set()
        self._fingerprint = cache(self._read_fingerprint)
        self._digest = cache(self._read_digest)

    def steps(
        self, vanished: Sequence[File], away: Sequence[File], missing: Sequence[File]
    ) -> Iterator[Step]:
        """`away` are on drives that are unplugged. A mere copy must not take over from those: it may be a
        backup. Only the very same file can, on the drive mounted elsewhere."""
        sizes, away_counts = (
            {arrival.file.stamp.size for arrival in self.unmatched},
            Counter(f.root_id for f in away),
        )
        vanished, away, missing = (
            sorted(
                (file for file in files if file.size in sizes),
                key=lambda file: (not file.is_annotated, -file.id),
            )
            for files in (vanished, away, missing)
        )
        self._sizes = {file.size for file in (*vanished, *away, *missing)}
        self._fingerprints = {file.fingerprint for file in (*vanished, *away, *missing) if file.digest}
        latest_first = sorted(missing, key=lambda file: -(file.ctime_ns or 0))
        missing = [file for file in missing if file.state != "former"]  # those return only to their path

        yield from self._same_files([*vanished, *away])
        found = Counter(file.root_id for file in away if file.id in self.matched)
        self.remounted = {root_id for root_id, count in found.items() if 2 * count > away_counts[root_id]}
        # Catalog format 1 recorded no inodes, and took any copy for the file.
        vanished += [file for file in away if file.root_id in self.remounted or file.inode is None]
        locations = {arrival.location for arrival in self.unmatched}
        yield from self._same_files([file for file in missing if file.location in locations])
        yield from self._same_bytes(vanished, _CLUES)
        yield from self._same_bytes(latest_first, [_by_location])
        yield from self._same_files(missing)
        yield from self._same_bytes(missing, _CLUES)

    def _same_files(self, files: Sequence[File]) -> Iterator[Step]:
        """Renamed, or in a folder that was. This spares reading each of them whole."""

        def of_arrival(arrival: Arrival) -> Hashable | None:
            stamp = arrival.file.stamp
            return (self._inode(arrival), stamp.size, stamp.mtime_ns) if stamp.size in self._sizes else None

        def of_file(file: File) -> Hashable | None:
            return (file.inode, file.size, file.mtime_ns) if file.inode else None

        yield from self._match(files, of_file, of_arrival, self._is_same_file)

    def _is_same_file(self, arrival: Arrival, file: File) -> bool:
        is_untouched = file.ctime_ns == arrival.file.stamp.ctime_ns
        root = self._roots.get(file.root_id)
        if root and root.offline and file.is_present and not self._is_on_drive(arrival, root, is_untouched):
            return False
        if not is_untouched and (file.location == arrival.location or not is_told_by_fingerprint(file.name)):
            return False
        return not (file.fingerprint and file.state != "failed") or file.fingerprint == self._fingerprint(
            arrival
        )

    def _is_on_drive(self, arrival: Arrival, root: Root, is_untouched: bool) -> bool:
        """Two drives can number a file alike. FAT's coarse times can be copied too, and so prove nothing."""
        is_same_device = root.device is not None and root.device == self._roots[arrival.root_id].device
        has_fine_times = bool((arrival.file.stamp.ctime_ns or 0) % _FAT_TICK_NS)
        if is_same_device and sys.platform == "win32":  # there, a device is a volume's own serial number
            return True
        return has_fine_times and (is_untouched or is_same_device)

    def _same_bytes(self, files: Sequence[File], clues: Sequence[Callable[..., Hashable]]) -> Iterator[Step]:
        readable = [file for file in files if file.fingerprint and file.state != "failed"]
        sampled = [file for file in readable if not file.digest]  # from catalog format 1
        kinds: list[tuple[Sequence[File], FileKey, ArrivalKey]] = [
            ([file for file in readable if file.digest], lambda file: file.digest, self._digest),
            (
                sampled,
                lambda file: (file.fingerprint, file.mtime_ns),
                lambda arrival: (self._fingerprint(arrival), arrival.file.stamp.mtime_ns),
            ),
            (
                [f for f in sampled if is_told_by_fingerprint(f.name)],
                lambda f: f.fingerprint,
                self._fingerprint,
            ),
            (  # all there is to know a file by before it has been read
                [file for file in files if not file.fingerprint or file.state == "failed"],
                lambda file: (file.name, *file.stamp[:2]),
                lambda arrival: (os.path.basename(arrival.file.path), *arrival.file.stamp[:2]),
            ),
        ]
        for clue in clues:
            for known, of_file, of_arrival in kinds:
                yield from self._match_with_clue(known, of_file, of_arrival, clue)

    def _match_with_clue(
        self, files: Sequence[File], of_file: FileKey, of_arrival: ArrivalKey, clue: Callable[..., Hashable]
    ) -> Iterator[Step]:
        def is_proved(arrival: Arrival, file: File) -> bool:
            """Only a digest shows that a file which was written to where it lay is still the same."""
            return bool(file.digest and file.state == "ok") or not (
                file.is_present and file.location == arrival.location
            )

        return self._match(
            files,
            lambda file: (of_file(file), clue(file.inode, *file.location)),
            lambda arrival: (of_arrival(arrival), clue(arrival.file.inode, *arrival.location)),
            is_proved,
        )

    def _match(
        self,
        files: Sequence[File],
        of_file: FileKey,
        of_arrival: ArrivalKey,
        confirm: Callable[[Arrival, File], bool],
    ) -> Iterator[Step]:
        free = [file for file in files if file.id not in self.matched]
        for arrival, file in pair_by_key(list(self.unmatched), of_arrival, free, of_file):
            if file and confirm(arrival, file):
                self.matched[file.id] = arrival
                del self.unmatched[arrival]
                yield arrival, file
            else:
                yield arrival, None

    def _path(self, arrival: Arrival) -> Path:
        return full_path(bytes(self._roots[arrival.root_id].path), arrival.file.path)

    def _inode(self, arrival: Arrival) -> int | None:
        try:
            return arrival.file.inode or inode_of(self._path(arrival).stat())  # Windows lists none
        except OSError:
            return None

    def _read_fingerprint(self, arrival: Arrival) -> bytes | None:
        try:
            return fingerprint(self._path(arrival)) if arrival.file.stamp.size in self._sizes else None
        except OSError:
            return None

    def _read_digest(self, arrival: Arrival) -> bytes | None:
        try:
            return digest(self._path(arrival)) if self._fingerprint(arrival) in self._fingerprints else None
        except OSError:
            return None
