"""Settles what a walk could not: which known files have moved, changed or gone, and which files are new."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar

from ssrdesk.indexing import rewrites
from ssrdesk.indexing.moves import MoveFinder
from ssrdesk.indexing.rewrites import Verdict
from ssrdesk.indexing.suspects import Reader
from ssrdesk.organise.pairs import split_separated
from ssrdesk.organise.succession import follow_moves
from ssrdesk.store import files
from ssrdesk.store.files import Arrival, Location
from ssrdesk.store.items import ItemChanges
from ssrdesk.store.records import File, Root, full_path
from ssrdesk.store.store import Store

FILES_AT_ONCE = 500
Value = TypeVar("Value")


@dataclass
class Findings:
    roots: dict[int, Root] = field(default_factory=dict)  # as they are now
    emptied: set[int] = field(default_factory=set)  # offline roots whose folder is the same, but empty
    out_of_sight: dict[int, set[bytes]] = field(
        default_factory=dict
    )  # by root, where the walk could not look
    arrivals: list[Arrival] = field(default_factory=list)
    unseen: list[int] = field(default_factory=list)  # files that were there, and were not met as they were
    absent: list[int] = field(default_factory=list)  # files that had gone before

    def is_out_of_sight(self, root_id: int, path: bytes) -> bool:
        if not (hidden := self.out_of_sight.get(root_id)):
            return False
        parts = path.split(b"/")
        return any(b"/".join(parts[:depth]) in hidden for depth in range(len(parts) + 1))

    def is_offline(self, root_id: int) -> bool:
        return root_id in self.roots and self.roots[root_id].offline


class Reconciliation:
    """Iterating does the work, and yields often, with whether the catalog was changed."""

    def __init__(self, store: Store, reader: Reader, findings: Findings, workers: int) -> None:
        self._store, self._reader, self._findings, self._workers = store, reader, findings, workers
        self._unseen: dict[int, File] = {}
        self._moves: dict[int, tuple[File, Arrival]] = {}
        self._new: list[Arrival] = []
        self._remounted: set[int] = set()  # offline roots whose drive has been found elsewhere

    def __iter__(self) -> Iterator[bool]:
        findings, known = self._findings, self._store.catalog.files
        offline = [root_id for root_id in findings.roots if findings.is_offline(root_id)]
        unseen = known.with_ids(findings.unseen, but_in_roots=[] if findings.arrivals else offline)
        self._unseen = {file.id: file for file in unseen}
        absent = known.with_ids(findings.absent)
        yield from self._find_moves(absent)
        yield from self._judge_rewrites(absent)
        yield from self._record_moves()
        for some in _batches(sorted(self._new, key=lambda arrival: arrival.file.twin is not None)):
            with self._store.catalog.changing() as changes:
                for arrival in some:
                    files.add(changes, arrival)
            yield True
        yield from self._record_gone()
        self._retire_emptied_roots()
        split_separated(self._store)

    def _find_moves(self, absent: list[File]) -> Iterator[bool]:
        findings = self._findings
        unplugged = {root_id for root_id in findings.roots if findings.is_offline(root_id)} - findings.emptied
        vanished = [file for file in self._unseen.values() if file.root_id not in unplugged]
        away = [file for file in self._unseen.values() if file.root_id in unplugged]
        finder, unmoved = MoveFinder(findings.arrivals, findings.roots), []
        for arrival, file in finder.steps(vanished, away, absent):
            if file and file.location == arrival.location:
                unmoved.append((file, arrival))
            elif file:
                self._moves[file.id] = file, arrival
            # Saved as they come, because checking a whole drive again can take hours.
            yield len(unmoved) >= FILES_AT_ONCE and self._record_locations(unmoved)
        yield self._record_locations(unmoved)
        self._new, self._remounted = list(finder.unmatched), finder.remounted
        absent[:] = [file for file in absent if file.id not in finder.matched]

    def _judge_rewrites(self, absent: list[File]) -> Iterator[bool]:
        """Leaves in `_new` the arrivals that have no known name."""
        named: dict[Location, list[File]] = defaultdict(list)
        for file in [*self._unseen.values(), *sorted(absent, key=lambda file: -file.id)]:
            named[file.location].append(file)
        waiting, self._new = self._new[::-1], []
        with ThreadPoolExecutor(self._workers) as threads:
            while waiting:
                cases: list[tuple[Arrival, list[File], File | None]] = []
                while waiting and len(cases) < 4 * self._workers:
                    arrival = waiting.pop()
                    known = named.get(arrival.location, [])
                    holder = next((f for f in known if f.is_present and f.id not in self._moves), None)
                    if holder and not holder.was_read:
                        yield self._read_again(holder, arrival)
                    elif known := [file for file in known if file.was_read]:
                        cases.append((arrival, known, holder))
                    else:
                        self._new.append(arrival)
                verdicts = threads.map(lambda case: rewrites.judge(self._store, self._reader, *case), cases)
                waiting += self._record_verdicts(list(verdicts), named)
                yield bool(cases)

    def _read_again(self, file: File, arrival: Arrival) -> bool:
        """Nothing is known of what it showed, so it can only be taken for the same photo."""
        with self._store.catalog.changing() as changes:
            files.record_location(changes, file, arrival)
            changes.update_file(file.id, state="ok", unread=True, error=None)
            changes.rekey(file.id)
        del self._unseen[file.id]
        return True

    def _record_verdicts(self, verdicts: list[Verdict], named: dict[Location, list[File]]) -> list[Arrival]:
        """Returns the arrivals that are now unaccounted for: an editor's copies of the untouched files."""
        if not verdicts:
            return []
        freed, previews = [], []
        with self._store.catalog.changing() as changes:
            for verdict in verdicts:
                known = named[verdict.arrival.location]
                if file := verdict.edit_of:
                    previews += rewrites.record_edit(changes, verdict, file)
                    self._unseen.pop(file.id, None)
                    freed += [self._moves.pop(file.id)[1]] if file.id in self._moves else []
                    known.remove(file)
                elif verdict.reading:
                    previews += rewrites.record_newcomer(changes, verdict)
                    self._mark_gone(changes, [f for f in known if f.is_present and f.id not in self._moves])
                else:  # the next scan looks again
                    for file in known:
                        if file.id not in self._moves:
                            self._unseen.pop(file.id, None)
        self._store.previews.put(previews)
        return freed

    def _record_moves(self) -> Iterator[bool]:
        moves, roots = list(self._moves.values()), self._findings.roots
        paths = {f.full_path: full_path(bytes(roots[to.root_id].path), to.file.path) for f, to in moves}
        for some in _batches(moves):
            yield self._record_locations(some)
        if moves:
            follow_moves(self._store, paths)

    def _retire_emptied_roots(self) -> None:
        """Those of a drive that is now mounted elsewhere."""
        if moves := self._moves.values():
            left = {file.root_id for file, _ in moves if self._findings.is_offline(file.root_id)}
            may_be_backed_up = {file.root_id for file, to in moves if file.inode != to.file.inode != 0}
            self._store.catalog.roots.retire(left - may_be_backed_up)

    def _record_locations(self, moves: list[tuple[File, Arrival]]) -> bool:
        """Empties the list."""
        if not moves:
            return False
        with self._store.catalog.changing() as changes:
            for file, arrival in moves:
                is_copy = file.location != arrival.location and file.inode != arrival.file.inode
                if is_copy and file.has_work and file.fingerprint:
                    files.leave_trace(changes, file)
                files.record_location(changes, file, arrival)
                self._unseen.pop(file.id, None)
        moves.clear()
        return True

    def _record_gone(self) -> Iterator[bool]:
        known = self._store.catalog.files
        away = set(filter(self._findings.is_offline, self._findings.roots)) - self._remounted
        gone = [file for file in self._unseen.values() if file.root_id not in away]
        for root_id in self._findings.emptied:  # what has been copied out of it was moved, not unplugged
            gone += known.with_ids(known.copied_elsewhere(root_id))
        for some in _batches(gone):
            with self._store.catalog.changing() as changes:
                self._mark_gone(changes, some)
            yield True

    def _mark_gone(self, changes: ItemChanges, gone: Sequence[File]) -> None:
        files.mark_gone(changes, gone)
        for file in gone:
            self._unseen.pop(file.id, None)


def _batches(values: list[Value]) -> Iterator[list[Value]]:
    return (values[start : start + FILES_AT_ONCE] for start in range(0, len(values), FILES_AT_ONCE))
