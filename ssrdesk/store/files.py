"""The catalog's record of each file: where it is, as a scan finds it, and what was read from it."""

import json
import time
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ssrdesk.photos.suffixes import RAW_SUFFIXES
from ssrdesk.photos.walk import FoundFile
from ssrdesk.store import facts
from ssrdesk.store.database import AMONG, Database, id_list
from ssrdesk.store.items import ItemChanges, new_frame_key
from ssrdesk.store.records import CHANGED, FILE_QUERY, HAS_SIDECAR, NEW, File
from ssrdesk.store.sidecar_files import pass_on_sidecar, set_sidecar

if TYPE_CHECKING:
    from ssrdesk.photos.reading import Reading

Location = tuple[int, bytes]  # a root's id, and a path under it
PRESENT = "files.state IN ('ok', 'failed')"
_RAW_ENDINGS = tuple(suffix.encode() for suffix in RAW_SUFFIXES)
_ANNOTATED_ITEMS = "(SELECT id FROM items WHERE edits != '{}' UNION SELECT item_id FROM album_items)"


class Arrival(NamedTuple):
    """A file that a scan has found, and the catalog does not have as it is."""

    root_id: int
    file: FoundFile

    @property
    def location(self) -> Location:
        return self.root_id, self.file.path


class Files:
    """The questions that are asked about files. The functions below change them."""

    def __init__(self, catalog: Database) -> None:
        self._catalog = catalog

    def stamps(self) -> list[tuple[int, int, bytes, int, int, int | None, bool]]:
        """Each picture's id, root, path and stamp, and whether it is there. As little as a rescan needs."""
        columns = f"id, root_id, path, size, mtime_ns, ctime_ns, {PRESENT}"
        return self._catalog.rows(f"SELECT {columns} FROM files WHERE describes IS NULL")

    def sidecar_stamps(self) -> dict[int, tuple[bytes, tuple[int, int, int]]]:
        """Paths and stamps, by the id of the picture."""
        sql = """SELECT describes, path, size, mtime_ns, ctime_ns FROM files
            WHERE describes IS NOT NULL AND state != 'missing'"""
        rows = self._catalog.rows(sql)
        return {picture: (path, (size, mtime, ctime)) for picture, path, size, mtime, ctime in rows}

    def with_ids(self, ids: Iterable[int], but_in_roots: Iterable[int] = ()) -> list[File]:
        return self._where(f"files.id {AMONG} AND +root_id NOT {AMONG}", id_list(ids), id_list(but_in_roots))

    def at(self, location: Location) -> list[File]:
        """All that have had this name, whether or not they are still there."""
        return self._where("root_id = ? AND files.path = ?", *location)

    def disputed_sidecars(self) -> list[File]:
        """The unsettled ones that may be another item's, which has their name or their picture's."""
        return self._where(
            """unsettled AND +describes IS NOT NULL AND files.state != 'missing' AND (files.state = 'foreign'
            OR EXISTS (SELECT 1 FROM files AS picture CROSS JOIN files AS other
                WHERE picture.id = files.describes AND other.root_id = files.root_id
                AND other.path IN (files.path, picture.path) AND +other.item_id != files.item_id))"""
        )

    def annotated_originals(self) -> list[File]:
        """Those in the kind of folder where editors put the untouched file."""
        return self._where(
            f"""files.item_id IN {_ANNOTATED_ITEMS} AND files.state = 'ok' AND +describes IS NULL
            AND CAST(files.path AS TEXT) LIKE '%original%/%'"""
        )

    def new_pictures(self) -> list[File]:
        return self._where(f"unsettled AND unsettled = {NEW} AND files.state = 'ok' AND NOT tentative")

    def unsettled_items_with_several(self) -> list[int]:
        """The ids of the items that have more than one picture, of which one is unsettled."""
        sql = """SELECT DISTINCT item_id FROM files WHERE unsettled AND +describes IS NULL
            AND EXISTS (SELECT 1 FROM files AS other
            WHERE other.item_id = files.item_id AND other.id != files.id AND +other.describes IS NULL)"""
        return [item_id for (item_id,) in self._catalog.rows(sql)]

    def any_unsettled(self) -> bool:
        return bool(self._catalog.rows("SELECT 1 FROM files WHERE unsettled LIMIT 1"))

    def mark_settled(self) -> None:
        self._catalog.write("UPDATE files SET unsettled = 0 WHERE unsettled")

    def lost(self) -> list[File]:
        """Those that have gone or failed and may have an heir: lately, or with annotations to hand on."""
        return self._where(
            f"""files.state IN ('missing', 'failed') AND describes IS NULL AND NOT (handed_on OR tentative)
            AND (unsettled OR rotation OR files.item_id IN {_ANNOTATED_ITEMS} OR {HAS_SIDECAR})"""
        )

    def possible_heirs(self, lost: Sequence[File]) -> list[File]:
        """The readable pictures that are new, or share a hash, a moment or a name with one of these."""

        def among(values: Iterable[str]) -> str:
            return json.dumps(list(set(values)))

        readable = "files.state = 'ok' AND fingerprint IS NOT NULL AND NOT tentative"
        found = self._where(
            f"""{readable} AND (unsettled OR hex(fingerprint) {AMONG} OR hex(pixel_hash) {AMONG}
            OR substr(captured, 1, 19) {AMONG})""",
            among(each.fingerprint.hex().upper() for each in lost if each.fingerprint),
            among(each.pixel_hash.hex().upper() for each in lost if each.pixel_hash),
            among(each.captured[:19] for each in lost if each.captured),
        )
        for file in (each for each in lost if each.has_work and each.unsettled):
            stem, named_alike = (
                file.path.rpartition(b".")[0],
                "root_id = ? AND files.path > ? AND files.path < ?",
            )
            found += self._where(f"{readable} AND {named_alike}", file.root_id, stem + b".", stem + b"/")
        return list(dict.fromkeys(found))

    def sharing_fingerprints(self) -> list[File]:
        """The shown files that may be the same as another."""
        shared = "SELECT fingerprint FROM files WHERE state = 'ok' GROUP BY fingerprint HAVING count(*) > 1"
        return self._where(f"files.state = 'ok' AND fingerprint IN ({shared}) AND items.file_id = files.id")

    def unpaired_raws(self) -> list[File]:
        return self._where(f"role = 'raw' AND {PRESENT} AND (tentative OR items.file_id = files.id)")

    def picture_locations(self) -> list[tuple[int, int, bytes]]:
        """The id, root and path of each readable picture that is not RAW."""
        return self._catalog.rows(
            "SELECT id, root_id, path FROM files WHERE role = 'picture' AND state = 'ok'"
        )

    def annotated_without_miniatures(self) -> list[File]:
        """Catalog format 1 had none."""
        return self._where(
            f"""files.item_id IN {_ANNOTATED_ITEMS} AND fingerprint IS NOT NULL
            AND NOT EXISTS (SELECT 1 FROM miniatures WHERE miniatures.file_id = files.id)"""
        )

    def miniature(self, file_id: int) -> bytes | None:
        rows = self._catalog.rows("SELECT webp FROM miniatures WHERE file_id = ?", file_id)
        return rows[0][0] if rows else None

    def count_copies_of_offline(self) -> dict[int, int]:
        """By offline root, how many of its annotated photos have a bare copy in a folder that is there."""
        sql = f"""SELECT root_id, count(*) FROM files WHERE state = 'ok' AND item_id IN {_ANNOTATED_ITEMS}
            AND root_id IN (SELECT id FROM roots WHERE offline AND NOT removed)
            AND fingerprint IN (SELECT fingerprint FROM files WHERE state = 'ok'
                AND item_id NOT IN {_ANNOTATED_ITEMS} AND root_id IN (SELECT id FROM roots WHERE NOT offline))
            GROUP BY root_id"""
        return dict(self._catalog.rows(sql))

    def copied_elsewhere(self, root_id: int) -> list[int]:
        """The ids of a root's annotated files that have a copy in a root that is there."""
        sql = f"""SELECT id FROM files WHERE root_id = ? AND state = 'ok' AND item_id IN {_ANNOTATED_ITEMS}
            AND describes IS NULL AND digest IN (SELECT digest FROM files WHERE state = 'ok'
                AND root_id IN (SELECT id FROM roots WHERE NOT offline))"""
        return [file_id for (file_id,) in self._catalog.rows(sql, root_id)]

    def _where(self, condition: str, *parameters: Any) -> list[File]:
        return list(map(File._make, self._catalog.rows(f"{FILE_QUERY} WHERE {condition}", *parameters)))


def add(changes: ItemChanges, arrival: Arrival, key: int | None = None) -> int:
    """Returns the new file's id. A RAW file waits in the item of its twin until both have been read."""
    run, (root_id, found), key = changes.connection.execute, arrival, key or new_frame_key()
    taken = _local_seconds(found.stamp.mtime_ns)
    sql = "SELECT item_id FROM files WHERE root_id = ? AND path = ? AND state = 'ok' AND role = 'picture'"
    twin = found.twin and run(sql, [root_id, found.twin]).fetchone()
    item_id = twin[0] if twin else run("INSERT INTO items (taken) VALUES (?)", [taken]).lastrowid
    file_id = run(
        """INSERT INTO files (item_id, role, tentative, facts, root_id, path, size, mtime_ns, ctime_ns, inode)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [
            item_id,
            _role(found.path),
            bool(twin),
            f'{{"taken": {taken}}}',
            *arrival.location,
            *found.stamp,
            found.inode,
        ],
    ).lastrowid
    assert file_id and item_id
    run("INSERT INTO frames (key, file_id) VALUES (?, ?)", [key, file_id])
    if twin:
        changes.touch([item_id])
    else:  # as `touch` would leave it, in a fraction of the time
        run("UPDATE items SET file_id = ?, frame_key = ? WHERE id = ?", [file_id, key, item_id])
        changes.added.append(item_id)
    if found.sidecar:
        set_sidecar(changes, file_id, found.sidecar)
    return file_id


def record_location(changes: ItemChanges, file: File, arrival: Arrival) -> None:
    """The file is there now: where it was, or somewhere else."""
    root_id, found = arrival
    changes.update_file(
        file.id,
        root_id=root_id,
        path=found.path,
        role=_role(found.path),
        **found.stamp._asdict(),
        inode=found.inode or file.inode,
        state="failed" if file.state == "failed" else "ok",
        unread=file.unread or (file.state != "failed" and not file.fingerprint),
        unsettled=CHANGED,
        handed_on=False,
    )
    set_sidecar(changes, file.id, found.sidecar, has_moved=file.location != arrival.location)


def leave_trace(changes: ItemChanges, file: File) -> None:
    """Notes where an item's file was, so that the original is not bare if it ever comes back there."""
    kept = "item_id, role, rotation, fingerprint, digest, pixel_hash, captured, facts"
    trace = changes.connection.execute(
        f"""INSERT INTO files (state, root_id, path, size, mtime_ns, ctime_ns, inode, {kept})
        SELECT 'former', root_id, path, size, mtime_ns, ctime_ns, inode, {kept} FROM files WHERE id = ?
        RETURNING id""",
        [file.id],
    )
    for (trace_id,) in trace.fetchall():
        changes.connection.execute("INSERT INTO frames (file_id) VALUES (?)", [trace_id])
        sql = "INSERT INTO miniatures SELECT ?, webp FROM miniatures WHERE file_id = ?"
        changes.connection.execute(sql, [trace_id, file.id])
        pass_on_sidecar(changes, file.id, trace_id)


def complete_stamps(changes: ItemChanges, files: Iterable[tuple[int, FoundFile]]) -> None:
    """For the files of catalog format 1, which recorded less."""
    values = [(found.stamp.ctime_ns, found.inode, file_id) for file_id, found in files]
    changes.connection.executemany("UPDATE files SET ctime_ns = ?, inode = ? WHERE id = ?", values)


def mark_gone(changes: ItemChanges, files: Sequence[File]) -> None:
    """An item that was never read or spoken of has nothing to lose; any other may turn up again."""
    run = changes.connection.execute
    for file in files:
        changes.update_file(file.id, state="missing", unsettled=CHANGED)
        run("DELETE FROM files WHERE id = ? AND tentative", [file.id])
    for item in changes.read(file.item_id for file in files if not file.was_read):
        pictures = [each for each in item.files if not each.describes]
        if not any(each.is_present or each.was_read or each.is_annotated for each in pictures):
            run("DELETE FROM items WHERE id = ?", [item.id])


def record_reading(changes: ItemChanges, file_id: int, reading: "Reading", keeps_likeness: bool) -> None:
    """With `keeps_likeness`, the photo is still recognised by what it looked like before."""
    preview = reading.preview
    changes.update_file(
        file_id,
        **reading.stamp._asdict(),
        inode=reading.inode,
        state="ok" if preview else "failed",
        error=preview.damage if preview else reading.failure,
        unread=False,
    )
    if preview:  # or else those of its last readable state still serve to find a good copy
        known = json.dumps(facts.of_picture(preview))
        changes.update_file(file_id, fingerprint=reading.fingerprint, digest=reading.digest, facts=known)
    if not keeps_likeness:
        changes.update_file(file_id, captured=reading.captured)
        if reading.pixel_hash and reading.miniature:
            record_likeness(changes, file_id, reading.pixel_hash, reading.miniature)


def record_likeness(changes: ItemChanges, file_id: int, pixel_hash: bytes | None, miniature: bytes) -> None:
    changes.update_file(file_id, pixel_hash=pixel_hash)
    sql = "INSERT OR REPLACE INTO miniatures SELECT id, ? FROM files WHERE id = ?"
    changes.connection.execute(sql, [miniature, file_id])


def record_pass_failure(changes: ItemChanges, file: File, name: str, reason: str) -> None:
    sql = "UPDATE frames SET failed_passes = json_patch(failed_passes, ?) WHERE file_id = ? AND key = ?"
    changes.connection.execute(sql, [json.dumps({name: reason}), file.id, file.frame_key])
    changes.touch([file.item_id])


def retry_failed(changes: ItemChanges) -> None:
    run = changes.connection.execute
    changes.touch(item_id for (item_id,) in run("SELECT id FROM items WHERE error IS NOT NULL"))
    run("UPDATE frames SET failed_passes = '{}' WHERE failed_passes != '{}'")
    sql = """UPDATE files SET state = 'ok', unread = 1, error = NULL
        WHERE state = 'failed' OR (state = 'ok' AND role = 'sidecar' AND error IS NOT NULL)
        RETURNING item_id"""
    changes.touch(item_id for (item_id,) in run(sql))


def _role(path: bytes) -> str:
    return "raw" if path.lower().endswith(_RAW_ENDINGS) else "picture"


def _local_seconds(mtime_ns: int) -> int:
    seconds = min(max(mtime_ns // 10**9, 86400), 2**34)  # file systems hold times that a datetime cannot
    return seconds + time.localtime(seconds).tm_gmtoff
