"""The library's own folders."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from ssrdesk.store.database import AMONG, Database, id_list
from ssrdesk.store.items import changing_items
from ssrdesk.store.records import Root
from ssrdesk.store.texts import drop_deleted_texts


class Roots:
    def __init__(self, catalog: Database) -> None:
        self._catalog = catalog

    def current(self) -> list[Root]:
        return self._where("NOT removed")

    def removed(self) -> list[Root]:
        """They are kept, with their photos, in case they are added again."""
        return self._where("removed")

    def add(self, folder: Path) -> None:
        sql = "INSERT INTO roots (path) VALUES (?) ON CONFLICT DO UPDATE SET removed = 0"
        self._catalog.write(sql, bytes(folder))

    def remove(self, root_id: int) -> None:
        self._catalog.write("UPDATE roots SET removed = 1, offline = 0 WHERE id = ?", root_id)

    def move(self, root_id: int, folder: Path) -> None:
        sql = "UPDATE roots SET path = ?, offline = 0, identity = NULL WHERE id = ?"
        self._catalog.write(sql, bytes(folder), root_id)

    def record_scan(self, root: Root) -> None:
        mounts = json.dumps(sorted(map(os.fsdecode, root.mounts)))
        sql = "UPDATE roots SET offline = ?, identity = ?, mounts = ? WHERE id = ?"
        self._catalog.write(sql, root.offline, root.identity, mounts, root.id)

    def retire(self, root_ids: Iterable[int]) -> None:
        """Removes those of these whose photos have all been found elsewhere."""
        self._catalog.write(
            f"""UPDATE roots SET removed = 1, offline = 0 WHERE id {AMONG} AND NOT EXISTS (SELECT 1 FROM files
            WHERE root_id = roots.id AND state IN ('ok', 'failed') AND describes IS NULL)""",
            id_list(root_ids),
        )
        self._catalog.write("DELETE FROM roots WHERE removed AND id NOT IN (SELECT root_id FROM files)")

    def some_files(self, root_id: int, most: int) -> list[tuple[bytes, int]]:
        """Their paths and sizes."""
        sql = "SELECT path, size FROM files WHERE root_id = ? AND state = 'ok' AND describes IS NULL LIMIT ?"
        return self._catalog.rows(sql, root_id, most)

    def file_ids(self, root: Root, folder: Path, condition: str = "1") -> list[int]:
        """Of the root's pictures that lie under the folder."""
        sql = f"SELECT id FROM files WHERE describes IS NULL AND {condition} AND root_id = ?"
        if root.path.is_relative_to(folder):
            rows = self._catalog.rows(sql, root.id)
        elif folder.is_relative_to(root.path):
            rows = self._catalog.rows(f"{sql} AND path > ? AND path < ?", root.id, *path_range(root, folder))
        else:
            rows = []
        return [file_id for (file_id,) in rows]

    def still_cached(self, root: Root, folder: Path) -> list[int]:
        """Those of `file_ids` that are shown, or of which the cache may hold something."""
        return self.file_ids(root, folder, "(state IN ('ok', 'failed') OR NOT unread)")

    def erase(self, root: Root, folder: Path) -> int:
        """Deletes all that is known of the root's files under the folder. Returns the number of photos."""
        ids = self.file_ids(root, folder)
        with changing_items(self._catalog) as changes:
            run = changes.connection.execute
            deleted = run(f"DELETE FROM files WHERE id {AMONG} RETURNING item_id", [id_list(ids)])
            items = {item_id for (item_id,) in deleted}
            changes.touch(items)
            sql = f"DELETE FROM items WHERE id {AMONG} AND id NOT IN (SELECT item_id FROM files)"
            count = run(sql, [id_list(items)]).rowcount
            if root.path.is_relative_to(folder):
                run(  # the sidecars that were left behind there by photos that have moved out
                    """UPDATE files SET path = x'', root_id = (SELECT root_id FROM files AS picture
                    WHERE picture.id = files.describes) WHERE root_id = ?""",
                    [root.id],
                )
                run("DELETE FROM roots WHERE id = ?", [root.id])
            drop_deleted_texts(changes.connection)
        return count

    def _where(self, condition: str) -> list[Root]:
        sql = f"SELECT id, path, offline, identity, mounts FROM roots WHERE {condition} ORDER BY id"
        return [
            Root(root_id, Path(os.fsdecode(path)), bool(offline), identity, _paths(mounts))
            for root_id, path, offline, identity, mounts in self._catalog.rows(sql)
        ]


def overlap(first: Path, second: Path) -> bool:
    """Whether one folder is the other, or lies inside it."""
    return first.is_relative_to(second) or second.is_relative_to(first)


def relative_path(root: Root, path: Path) -> bytes:
    return os.fsencode(path.relative_to(root.path).as_posix())


def path_range(root: Root, folder: Path) -> tuple[bytes, bytes]:
    """The paths of the files under the folder lie between these two."""
    prefix = relative_path(root, folder)
    return prefix + b"/", prefix + b"0"  # "0" follows "/"


def _paths(listed: str) -> frozenset[bytes]:
    return frozenset(map(os.fsencode, json.loads(listed)))
