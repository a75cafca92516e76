"""The catalog's record of XMP sidecars.

A picture has at most one beside it, which is its own ("ok") or another photo's ("foreign"). It also keeps
any that it left behind when it moved ("missing"), since what they said is still true of it.
"""

import json
from typing import TYPE_CHECKING, NamedTuple

from ssrdesk.photos.fingerprint import Stamp
from ssrdesk.photos.walk import FoundFile
from ssrdesk.store import facts
from ssrdesk.store.items import ItemChanges
from ssrdesk.store.records import CHANGED, File

if TYPE_CHECKING:
    from ssrdesk.photos.reading import SidecarReading


class _Known(NamedTuple):
    id: int
    state: str
    location: tuple[int, bytes]
    stamp: Stamp


def set_sidecar(
    changes: ItemChanges, picture_id: int, found: FoundFile | None, has_moved: bool = False
) -> None:
    """What an earlier state of the sidecar said holds until this one has been read."""
    known = _where(changes, "describes = ?", picture_id)
    beside = next((each for each in known if each.state != "missing"), None)
    if not (beside or found):
        return
    changes.touch_file(picture_id)
    same = found and _record_found(changes, picture_id, found, known, beside)
    is_left_behind = has_moved and beside and beside.state == "ok"
    if beside and beside != same and is_left_behind:
        changes.update_file(beside.id, state="missing", error=None)
    elif beside and beside != same:
        changes.connection.execute("DELETE FROM files WHERE id = ?", [beside.id])
        _read_picture_again(changes, picture_id)


def _record_found(
    changes: ItemChanges, picture_id: int, found: FoundFile, known: list[_Known], beside: _Known | None
) -> _Known | None:
    """Returns which of the picture's known sidecars it is, if any."""
    run = changes.connection.execute
    item_id, root_id = run("SELECT item_id, root_id FROM files WHERE id = ?", [picture_id]).fetchone()
    location = root_id, found.path
    here = "root_id = ? AND path = ? AND +size = ? AND +mtime_ns = ? AND +item_id != ?"
    of_others = _where(changes, here, *location, *found.stamp[:2], item_id)
    has_stayed = any(each.stamp == found.stamp for each in of_others)
    unchanged = [
        each
        for each in known
        if each.stamp[:2] == found.stamp[:2] and (each.location == location or not has_stayed)
    ]
    if unchanged:
        same = unchanged[0]
    elif beside and (beside.location == location or not of_others):
        same = beside
        _read_picture_again(changes, picture_id)
        if beside.location != location:
            changes.update_file(same.id, unsettled=CHANGED)
    else:  # one that others claim counts only once the pictures have been compared
        state = "foreign" if of_others else "ok"
        run(
            """INSERT INTO files (role, item_id, describes, state, unsettled, root_id, path,
            size, mtime_ns, ctime_ns) VALUES ('sidecar', ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            [item_id, picture_id, state, CHANGED, *location, *found.stamp],
        )
        return None
    state = "foreign" if same.state == "foreign" else "ok"
    changes.update_file(same.id, root_id=root_id, path=found.path, state=state, **found.stamp._asdict())
    if found.stamp != same.stamp or same.state == "missing":
        changes.update_file(same.id, unread=True)
    return same


def record_sidecar(changes: ItemChanges, sidecar: File, reading: "SidecarReading") -> None:
    """If it could not be read, what it last said still holds."""
    if not reading.metadata:
        changes.update_file(sidecar.id, unread=False, error=reading.failure)
        return
    said, digest = facts.of_sidecar(reading.metadata), reading.digest
    changes.update_file(sidecar.id, unread=False, error=None, facts=json.dumps(said), digest=digest)
    if sidecar.state == "foreign":
        if digest != sidecar.digest:  # some program may have written it for this picture
            changes.update_file(sidecar.id, unsettled=CHANGED)
        return
    _silence_superseded(changes, sidecar.describes)


def pass_on_sidecar(changes: ItemChanges, gone_id: int, heir_id: int) -> None:
    """What the sidecar of a picture that has gone said holds for its heir, under all that its own says."""
    changes.connection.execute(
        """INSERT INTO files (role, state, unread, item_id, describes, root_id, path, size, mtime_ns, facts)
        SELECT 'sidecar', 'missing', 0, heir.item_id, heir.id, old.root_id, old.path, old.size, old.mtime_ns,
            old.facts
        FROM files AS old, files AS heir
        WHERE old.describes = ? AND heir.id = ? AND old.state != 'foreign'
        AND NOT EXISTS (SELECT 1 FROM files WHERE describes = heir.id AND state != 'foreign'
            AND (+root_id, +path, mtime_ns) = (old.root_id, old.path, old.mtime_ns))
        ORDER BY old.state = 'ok', old.id""",
        [gone_id, heir_id],
    )
    _silence_superseded(changes, heir_id)
    changes.touch_file(heir_id)


def _silence_superseded(changes: ItemChanges, picture_id: int | None) -> None:
    """One that was left behind, and has nothing to add to the one beside the picture, is kept only so that
    no other photo adopts it."""
    changes.connection.execute(
        """UPDATE files SET facts = '{}' WHERE describes = ?1 AND state = 'missing' AND NOT EXISTS
        (SELECT 1 FROM json_each(files.facts) WHERE key NOT IN (SELECT key
            FROM files AS beside, json_each(beside.facts)
            WHERE beside.describes = ?1 AND beside.state = 'ok'))""",
        [picture_id],
    )


def _read_picture_again(changes: ItemChanges, picture_id: int) -> None:
    """Catalog format 1 did not keep what a picture says apart from what its sidecar says."""
    sql = "UPDATE files SET unread = 1 WHERE id = ? AND digest IS NULL AND state = 'ok'"
    changes.connection.execute(sql, [picture_id])


def _where(changes: ItemChanges, condition: str, *parameters: object) -> list[_Known]:
    sql = f"SELECT id, state, root_id, path, size, mtime_ns, ctime_ns FROM files WHERE {condition}"
    rows = changes.connection.execute(sql, parameters)
    return [_Known(id_, state, (root_id, path), Stamp(*stamp)) for id_, state, root_id, path, *stamp in rows]
