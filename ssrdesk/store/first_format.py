"""Changes a backup of catalog format 1 as it is, so that the release that wrote it can still open it."""

import json
import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from ssrdesk.store.roots import overlap


def is_first_format(backup: Path) -> bool:
    with closing(sqlite3.connect(backup)) as connection:
        return connection.execute("PRAGMA user_version").fetchone() == (1,)


def erase_folder(backup: Path, folder: Path, staying: Sequence[Path]) -> None:
    """Deletes all that it knows of the photos under the folder, except in the roots that are `staying`."""
    with closing(sqlite3.connect(backup)) as connection:
        run = connection.execute
        run("PRAGMA secure_delete = ON")
        with connection:
            for root_id, root in _roots(connection, "1"):
                if root in staying:
                    continue
                if root.is_relative_to(folder):
                    run("DELETE FROM photos WHERE root_id = ?", [root_id])
                    run("DELETE FROM roots WHERE id = ?", [root_id])
                elif folder.is_relative_to(root):
                    prefix = os.fsencode(folder.relative_to(root).as_posix()) + b"/"
                    sql = "DELETE FROM photos WHERE root_id = ? AND substr(path, 1, ?) = ?"
                    run(sql, [root_id, len(prefix), prefix])
            run("DELETE FROM album_photos WHERE photo_id NOT IN (SELECT id FROM photos)")
            _drop_exclusions(connection, folder)
        run("VACUUM")


def _drop_exclusions(connection: sqlite3.Connection, folder: Path) -> None:
    """They name the folder too, but must stay while they keep photos out."""
    roots = [root for _, root in _roots(connection, "NOT removed")]
    if any(overlap(root, folder) for root in roots):
        return
    for (listed,) in connection.execute("SELECT value FROM settings WHERE name = 'excluded'").fetchall():
        kept = [each for each in json.loads(listed) if not Path(each).is_relative_to(folder)]
        connection.execute("UPDATE settings SET value = ? WHERE name = 'excluded'", [json.dumps(kept)])


def _roots(connection: sqlite3.Connection, condition: str) -> list[tuple[int, Path]]:
    rows = connection.execute(f"SELECT id, path FROM roots WHERE {condition}")
    return [(root_id, Path(os.fsdecode(path))) for root_id, path in rows]
