"""Taught icons and their examples. The examples keep their pixels, so they outlive any cache or model."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field

from ssrdesk.errors import UserError
from ssrdesk.store.database import Database

Edges = tuple[float, float, float, float]


@dataclass(frozen=True)
class StoredExample:
    id: int
    preview: bytes = field(repr=False, compare=False)
    edges: Edges
    right: bool


@dataclass(frozen=True)
class Lesson:
    id: int
    name: str
    examples: tuple[StoredExample, ...]


class Lessons:
    def __init__(self, catalog: Database) -> None:
        self._catalog = catalog

    def names(self) -> dict[int, str]:
        return dict(self._catalog.rows("SELECT id, name FROM taught_icons ORDER BY id"))

    def all(self) -> tuple[Lesson, ...]:
        return self._catalog.remember(Lessons, self._read)

    def add(self, name: str, examples: Iterable[tuple[bytes, Edges, bool]]) -> None:
        """A new word on a photo replaces one that contradicts or repeats it."""
        with self._catalog.transaction() as connection:
            connection.execute("INSERT OR IGNORE INTO taught_icons (name) VALUES (?)", [name])
            [icon] = connection.execute("SELECT id FROM taught_icons WHERE name = ?", [name]).fetchone()
            for preview, edges, right in examples:
                connection.execute(
                    """DELETE FROM taught_examples WHERE icon_id = ? AND preview = ? AND ((x0, y0, x1, y1) =
                    (?, ?, ?, ?) OR (? AND NOT is_right AND (x0, y0, x1, y1) = (0, 0, 1, 1)))""",
                    [icon, preview, *edges, right],
                )
                connection.execute(
                    "INSERT INTO taught_examples VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                    [icon, *edges, right, preview],
                )
            _require_right_examples(connection)

    def rename(self, old: str, new: str) -> None:
        self._catalog.write("UPDATE taught_icons SET name = ? WHERE name = ?", new, old)

    def delete(self, name: str) -> None:
        self._catalog.write("DELETE FROM taught_icons WHERE name = ?", name)

    def forget(self, example_id: int) -> None:
        with self._catalog.transaction() as connection:
            connection.execute("DELETE FROM taught_examples WHERE id = ?", [example_id])
            _require_right_examples(connection)

    def _read(self) -> tuple[Lesson, ...]:
        return tuple(Lesson(icon, name, self._examples(icon)) for icon, name in self.names().items())

    def _examples(self, icon: int) -> tuple[StoredExample, ...]:
        sql = """SELECT id, preview, x0, y0, x1, y1, is_right FROM taught_examples
            WHERE icon_id = ? ORDER BY id"""
        return tuple(
            StoredExample(example_id, preview, (x0, y0, x1, y1), bool(right))
            for example_id, preview, x0, y0, x1, y1, right in self._catalog.rows(sql, icon)
        )


def _require_right_examples(connection: sqlite3.Connection) -> None:
    """Nothing can be learned without one. Raising takes the whole transaction back."""
    sql = "SELECT 1 FROM taught_icons WHERE id NOT IN (SELECT icon_id FROM taught_examples WHERE is_right)"
    if connection.execute(sql).fetchall():
        raise UserError("That is the icon's last right example. Add another first, or delete the icon.")
