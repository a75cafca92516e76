"""Carries what the user did after the last backup over from a damaged catalog, as far as it can be read.

It only adds: a row that is missing from the damaged file may just be unreadable.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ssrdesk.store.database import Database
from ssrdesk.store.items import ItemChanges, changing_items, new_frame_key
from ssrdesk.store.rebuilding import SIGNS_OF_DAMAGE, in_current_format, readable
from ssrdesk.store.schema import MIGRATIONS

_FILE_COLUMNS = "role, path, size, mtime_ns, rotation, fingerprint, digest, pixel_hash, captured, facts"


def salvage(damaged: Path, restored: Path, before_migrating: Callable[[int], None]) -> int:
    """Brings `restored` to the current format, making it if need be. Returns how many things it gained."""
    target, gained = Database(restored, MIGRATIONS, durable=False, before_migrating=before_migrating), 0
    try:
        target.rows("PRAGMA journal_mode = WAL")
        with (
            suppress(sqlite3.DatabaseError),
            _read_only(damaged) as as_found,
            in_current_format(as_found) as source,
            changing_items(target) as changes,
        ):
            gained = _named_rows(source, changes.connection) + _annotations(source, changes)
            gained += _turns(source, changes)
    finally:
        target.close()
    return gained


def _named_rows(source: sqlite3.Connection, target: sqlite3.Connection) -> int:
    before = target.total_changes
    for path, removed in readable(source, "SELECT path, removed FROM roots"):
        if _is_whole(path) and removed in (0, 1):
            target.execute("INSERT OR IGNORE INTO roots (path, removed) VALUES (?, ?)", [path, removed])
    for name, query in readable(source, "SELECT name, query FROM searches WHERE json_valid(query)"):
        if _is_whole(name) and _is_whole(query):
            target.execute("INSERT OR IGNORE INTO searches (name, query) VALUES (?, ?)", [name, query])
    for name, value in readable(source, "SELECT name, value FROM settings WHERE json_valid(value)"):
        if _is_whole(name) and _is_whole(value):
            sql = "INSERT INTO settings VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = ?2"
            target.execute(f"{sql} WHERE value != ?2", [name, value])
    for album_id, name in readable(source, "SELECT id, name FROM albums"):
        if _is_whole(name):  # one that has been renamed keeps its old name
            target.execute("INSERT OR IGNORE INTO albums VALUES (?, ?)", [album_id, name])
    examples = """SELECT name, taught_examples.*
        FROM taught_examples JOIN taught_icons ON taught_icons.id = icon_id
        WHERE substr(preview, -2) = x'ffd9' AND NOT instr(preview, zeroblob(256)) ORDER BY is_right DESC"""
    for name, *example in readable(source, examples):
        *_, is_right, _ = example
        if _is_whole(name) and is_right:
            target.execute("INSERT OR IGNORE INTO taught_icons VALUES (?, ?)", [example[1], name])
        with suppress(sqlite3.IntegrityError):
            target.execute("INSERT INTO taught_examples VALUES (?, ?, ?, ?, ?, ?, ?, ?)", example)
    return target.total_changes - before


def _annotations(source: sqlite3.Connection, changes: ItemChanges) -> int:
    albums: dict[int, set[int]] = {}
    for album_id, item_id in readable(source, "SELECT album_id, item_id FROM album_items NOT INDEXED"):
        albums.setdefault(item_id, set()).add(album_id)
    asked = [f"SELECT id FROM items {how} WHERE edits != '{{}}'" for how in ("", "NOT INDEXED")]
    asked.append("SELECT item_id FROM files WHERE rotation")
    ids = {item_id for sql in asked for (item_id,) in readable(source, sql)} | albums.keys()
    gained = 0
    for old_id in ids:
        changes.connection.execute("SAVEPOINT one_item")
        try:
            gained += _carry_item(source, changes, old_id, albums.get(old_id, set()))
        except SIGNS_OF_DAMAGE:
            changes.connection.execute("ROLLBACK TO one_item")
        changes.connection.execute("RELEASE one_item")
    return gained


def _carry_item(source: sqlite3.Connection, changes: ItemChanges, old_id: int, albums: set[int]) -> bool:
    run = changes.connection.execute
    [(edits, file_id)] = source.execute("SELECT edits, file_id FROM items WHERE id = ?", [old_id])
    sql = f"SELECT (SELECT path FROM roots WHERE id = root_id), {_FILE_COLUMNS} FROM files WHERE id = ?"
    [(root, *file)] = source.execute(sql, [file_id])
    _, path, _, _, _, fingerprint, *_, facts = file
    if not (_is_whole(path) and isinstance(json.loads(edits), dict)):
        return False
    sql = "SELECT item_id FROM files WHERE id = ? AND (path = ? OR fingerprint = ?)"
    if known := run(sql, [file_id, path, fingerprint]).fetchone():
        [item_id] = known
    else:  # it came after the backup, and waits as a missing photo for the next scan to find it
        [(root_id,)] = run("SELECT id FROM roots WHERE path = ?", [root])
        item_id = run("INSERT INTO items (taken) VALUES (?)", [json.loads(facts)["taken"]]).lastrowid
        sql = f"""INSERT INTO files (state, item_id, root_id, {_FILE_COLUMNS})
            VALUES ('missing', ?, ?{", ?" * len(file)})"""
        run("INSERT INTO frames (file_id) VALUES (?)", [run(sql, [item_id, root_id, *file]).lastrowid])
    before = changes.connection.total_changes
    if edits != "{}":
        run("UPDATE items SET edits = ?1 WHERE id = ?2 AND json(edits) != json(?1)", [edits, item_id])
    for album_id in albums:
        run("INSERT OR IGNORE INTO album_items SELECT id, ? FROM albums WHERE id = ?", [item_id, album_id])
    changes.touch([item_id])
    return changes.connection.total_changes > before


def _turns(source: sqlite3.Connection, changes: ItemChanges) -> int:
    gained, sql = 0, "SELECT 1 FROM files WHERE id = ? AND (path = ? OR fingerprint = ?) AND rotation != ?"
    turned = "SELECT id, path, fingerprint, rotation FROM files WHERE rotation IN (90, 180, 270)"
    for file in readable(source, turned):
        if changes.connection.execute(sql, file).fetchone():
            file_id, *_, rotation = file
            changes.turn(file_id, rotation, new_frame_key())
            gained += 1
    return gained


@contextmanager
def _read_only(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
        yield connection


def _is_whole(value: object) -> bool:
    if isinstance(value, str):
        value = value.encode()
    return isinstance(value, bytes) and bool(value) and b"\0" not in value
