"""Items: their edits, and which files they are made of. Every change here is part of one transaction."""

import json
import secrets
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from ssrdesk.store import facts
from ssrdesk.store.database import AMONG, Database, id_list
from ssrdesk.store.facts import Facts
from ssrdesk.store.records import FILE_QUERY, File
from ssrdesk.store.texts import update_texts

ITEMS_AT_ONCE = 2000


class Item(NamedTuple):
    id: int
    edits: Facts
    files: list[File]  # the shown one first

    @property
    def shown(self) -> File:
        return self.files[0]

    @property
    def pictures(self) -> list[File]:
        """Those that are known to belong to it and are there or, if none is, the last that was."""
        present = [each for each in self.files if each.is_present and not (each.describes or each.tentative)]
        return [each for each in present if each is self.shown or each.shot_name == self.shown.shot_name] or [
            self.shown
        ]

    def sidecars_of(self, picture: File) -> list[File]:
        """Its own: those that it left behind, the oldest first, and then the one beside it."""
        own = [each for each in self.files if each.describes == picture.id and each.state != "foreign"]
        return sorted(own, key=lambda each: (each.is_present, each.id))

    def sidecar_of(self, picture: File) -> File | None:
        return next(reversed(self.sidecars_of(picture)), None)

    def file_facts(self) -> Facts:
        def with_sidecar(picture: File) -> Facts:
            known: Facts = json.loads(picture.facts)
            for sidecar in self.sidecars_of(picture):
                known |= json.loads(sidecar.facts)
            return known

        return facts.of_shot(list(map(with_sidecar, self.pictures)))


def new_frame_key() -> int:
    return secrets.randbits(63) or 1


def read_items(connection: sqlite3.Connection, ids: Iterable[int]) -> Iterator[Item]:
    """In the order asked for, each once, without those that no longer exist."""
    ids = list(dict.fromkeys(map(int, ids)))
    for start in range(0, len(ids), ITEMS_AT_ONCE):
        some = ids[start : start + ITEMS_AT_ONCE]
        files = defaultdict(list)
        for row in connection.execute(f"{FILE_QUERY} WHERE files.item_id {AMONG}", [id_list(some)]):
            file = File._make(row)
            files[file.item_id].append(file)
        rows = connection.execute(f"SELECT id, edits, file_id FROM items WHERE id {AMONG}", [id_list(some)])
        known = {item_id: (edits, shown_id) for item_id, edits, shown_id in rows}
        for item_id in filter(files.__contains__, some):
            edits, shown_id = known[item_id]
            yield Item(item_id, json.loads(edits), _shown_first(files[item_id], shown_id))


@contextmanager
def changing_items(catalog: Database) -> Iterator["ItemChanges"]:
    """A transaction, at whose end the columns that queries use are written for each item that it touched."""
    with catalog.transaction() as connection:
        changes = ItemChanges(connection)
        yield changes
        changes.finish()


class ItemChanges:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.added: list[int] = []  # items whose columns have been written, but for their text
        self._touched: set[int] = set()

    def read(self, ids: Iterable[int]) -> list[Item]:
        return list(read_items(self.connection, ids))

    def item_with(self, file_id: int) -> Item | None:
        rows = self.connection.execute("SELECT item_id FROM files WHERE id = ?", [file_id]).fetchall()
        return next(iter(self.read(item_id for (item_id,) in rows)), None)

    def rotation_of(self, file_id: int) -> int:
        rows = self.connection.execute("SELECT rotation FROM files WHERE id = ?", [file_id])
        return next((rotation for (rotation,) in rows), 0)

    def touch(self, ids: Iterable[int]) -> None:
        self._touched.update(ids)

    def touch_file(self, file_id: int) -> None:
        rows = self.connection.execute("SELECT item_id FROM files WHERE id = ?", [file_id])
        self.touch(item_id for (item_id,) in rows)

    def set_edits(self, item_id: int, edits: Facts) -> None:
        self.connection.execute("UPDATE items SET edits = ? WHERE id = ?", [json.dumps(edits), item_id])
        self._touched.add(item_id)

    def update_file(self, file_id: int, **columns: Any) -> None:
        settings = ", ".join(f"{name} = ?" for name in columns)
        sql = f"UPDATE files SET {settings} WHERE id = ? RETURNING item_id"
        self.touch(item_id for (item_id,) in self.connection.execute(sql, [*columns.values(), file_id]))

    def rekey(self, file_id: int, key: int | None = None) -> None:
        """From now on, nothing that the cache holds of the file is found."""
        sql = "UPDATE frames SET key = iif(seconds = 0, ?, random()), failed_passes = '{}' WHERE file_id = ?"
        self.connection.execute(sql, [key or new_frame_key(), file_id])
        self.touch_file(file_id)

    def turn(self, file_id: int, rotation: int, key: int) -> None:
        """Under its new key the next indexer describes it again, with or without its drive."""
        self.update_file(file_id, rotation=rotation % 360)
        self.rekey(file_id, key)

    def share_albums(self, source: int, target: int) -> None:
        sql = "INSERT OR IGNORE INTO album_items SELECT album_id, ? FROM album_items WHERE item_id = ?"
        self.connection.execute(sql, [target, source])

    def merge(self, leaving: int, staying: int) -> None:
        """One item gets the other's files and albums, and the other is no more."""
        self.share_albums(leaving, staying)
        self.connection.execute("UPDATE files SET item_id = ? WHERE item_id = ?", [staying, leaving])
        self.connection.execute("DELETE FROM items WHERE id = ?", [leaving])
        self._touched.add(staying)

    def retire_file(self, file: File) -> None:
        """Its item has moved on to a copy. It is remembered if it would have annotations to come back to."""
        self.forget_pixels([file])
        self.update_file(file.id, state="former")
        if not file.has_work:
            self.connection.execute("DELETE FROM files WHERE id = ?", [file.id])

    def split_off(self, item: Item, files: Sequence[File]) -> int:
        """Makes an item of some of another's files. If they were known to show the same photo, what the user
        has said holds for both."""
        was_same_photo = not all(each.tentative for each in files)
        edits = json.dumps(item.edits if was_same_photo else {})
        new_id = self.connection.execute("INSERT INTO items (edits, taken) VALUES (?, 0)", [edits]).lastrowid
        assert new_id
        if was_same_photo:
            self.share_albums(item.id, new_id)
        self.connection.executemany(
            "UPDATE files SET item_id = ?1, tentative = 0 WHERE id = ?2 OR describes = ?2",
            [(new_id, each.id) for each in files],
        )
        self.touch([item.id, new_id])
        return new_id

    def regroup(self, ids: Iterable[int]) -> None:
        """Splits the items whose files no longer lie together as one shot."""
        for item in self.read(ids):
            present = [each for each in item.files if each.is_present and not each.describes]
            for shot in _shots(present, item.shown)[1:]:
                self.split_off(item, shot)

    def forget_pixels(self, files: Iterable[File]) -> None:
        """For files that the user has taken out of the library. If one comes back, it is read again."""
        for file in files:
            self.connection.execute(
                """UPDATE files SET facts = json_remove(facts, '$.place'), unread = 1
                WHERE id = ?1 OR (describes = ?1 AND state != 'missing')""",
                [file.id],
            )
            self.rekey(file.id)

    def finish(self) -> None:
        for item in read_items(self.connection, self._touched):
            columns = _columns(item)
            self.connection.execute(
                f"""UPDATE items SET {", ".join(f"{name} = :{name}" for name in columns)},
                country = iif(latitude IS :latitude AND longitude IS :longitude, country, NULL),
                town = iif(latitude IS :latitude AND longitude IS :longitude, town, NULL) WHERE id = :id""",
                columns | {"id": item.id},
            )
        update_texts(self.connection, [*self._touched, *self.added])


def _shown_first(files: list[File], shown_id: int | None) -> list[File]:
    def rank(file: File) -> tuple[object, ...]:
        by_state = ["ok", "failed", "missing", "former", "foreign"].index(file.state)
        is_second_best = file.role == "raw" and file.is_present
        return bool(file.describes), file.tentative, by_state, is_second_best, file.id != shown_id, file.id

    return sorted(files, key=rank) if len(files) > 1 else files


def _shots(present: list[File], shown: File) -> list[list[File]]:
    """A shot is one picture and the RAW files beside it. That of the `shown` file comes first."""
    shots: list[list[File]] = []
    for file in present:
        if not shots and file != shown:
            shots.append([])
        for shot in shots:
            if shot and shot[0].shot_name == file.shot_name and _may_join(file, shot):
                shot.append(file)
                break
        else:
            shots.append([file])
    return shots


def _may_join(file: File, shot: list[File]) -> bool:
    if file.role == "raw":
        return bool(file.tentative or not shot[0].error or file.error)  # a damaged one hides no sound one
    return not file.error and all(each.role == "raw" for each in shot)


def _columns(item: Item) -> dict[str, Any]:
    shown, from_files = item.shown, item.file_facts()
    known = from_files | item.edits
    width, height = json.loads(shown.facts).get("size", [None, None])[:: -1 if shown.rotation % 180 else 1]
    latitude, longitude = known.get("place") or (None, None)
    tags = (" ".join(tag.split()) for tag in facts.tags_after(item.edits, from_files.get("tags", [])))
    return {
        "file_id": shown.id,
        "frame_key": shown.frame_key,
        "companions": b"/".join(each.name for each in item.pictures[1:]) or None,
        "state": shown.state if shown.is_present else "missing",
        "unread": bool(unread_files(item)),
        "error": _error(item),
        "width": width,
        "height": height,
        "taken": known["taken"],
        "taken_source": "corrected" if "taken" in item.edits else known.get("taken_source", "file time"),
        "latitude": latitude,
        "longitude": longitude,
        "camera": known.get("camera"),
        "rating": known.get("rating") or None,
        "favourite": known.get("favourite", False),
        "caption": known.get("caption") or None,
        "tags": "\n".join(tags),
    }


def unread_files(item: Item) -> list[File]:
    present = {each.id for each in item.files if each.is_present or each.state == "foreign"}
    return [each for each in item.files if each.unread and {each.id, each.describes or each.id} <= present]


def _error(item: Item) -> str | None:
    by_passes = item.shown.failures.values()
    sidecars = filter(None, map(item.sidecar_of, item.pictures))
    by_sidecars = [f"its sidecar {each.error}" for each in sidecars if each.error]
    return next(filter(None, [*by_passes, item.shown.error, *by_sidecars]), None)
