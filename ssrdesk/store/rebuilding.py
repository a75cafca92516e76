"""Makes a damaged catalog of an older format readable as one of today's."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from ssrdesk.store.database import add_functions
from ssrdesk.store.schema import MIGRATIONS
from ssrdesk.store.soundness import JSON_COLUMNS

SIGNS_OF_DAMAGE = (sqlite3.DatabaseError, ValueError, TypeError, KeyError)


@contextmanager
def in_current_format(damaged: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    """A migration would stop at the damage, so it runs on a temporary copy of the rows that can be read."""
    [(found,)] = damaged.execute("PRAGMA user_version")
    if not 0 < found < len(MIGRATIONS):
        yield damaged
        return
    with closing(sqlite3.connect("")) as copy:
        add_functions(copy)
        for statement in (each for step in MIGRATIONS[:found] for each in step):
            copy.execute(statement)
        sql = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        for (table,) in copy.execute(sql).fetchall():
            _copy_table(damaged, copy, table)
        for statement in (each for step in MIGRATIONS[found:] for each in step):
            copy.execute(statement)
        yield copy


def readable(damaged: sqlite3.Connection, sql: str, *parameters: Any) -> list[Any]:
    """The rows up to the damage."""
    rows: list[Any] = []
    with suppress(*SIGNS_OF_DAMAGE):
        rows.extend(damaged.execute(sql, parameters))
    return rows


def _copy_table(damaged: sqlite3.Connection, copy: sqlite3.Connection, table: str) -> None:
    names = [name for (name,) in copy.execute("SELECT name FROM pragma_table_info(?)", [table])]
    copy.execute(f"DELETE FROM {table}")
    for row in _readable_rows(damaged, table, names):
        whole = {n: v for n, v in zip(names, row, strict=True) if n not in JSON_COLUMNS or _is_json(v)}
        sql = f"INSERT OR IGNORE INTO {table} ({', '.join(whole)}) VALUES ({', '.join('?' * len(whole))})"
        copy.execute(sql, list(whole.values()))


def _readable_rows(damaged: sqlite3.Connection, table: str, names: list[str]) -> Iterator[Any]:
    """Some come twice. Those beyond the damage are asked for one by one."""
    select = f"SELECT {', '.join(names)} FROM {table}"
    rows = readable(damaged, f"{select} NOT INDEXED")
    yield from rows
    if names[0] != "id":
        yield from readable(damaged, select)
        yield from readable(damaged, f"{select} ORDER BY 1 DESC")
        return
    ends = readable(damaged, f"SELECT max(id) FROM {table}")
    ends += readable(damaged, "SELECT seq FROM sqlite_sequence WHERE name = ?", table)
    last = max((end for (end,) in ends if isinstance(end, int)), default=0)
    for row_id in sorted(set(range(1, last + 1)) - {row[0] for row in rows}):
        yield from readable(damaged, f"{select} WHERE id = ?", row_id)


def _is_json(value: Any) -> bool:
    try:
        json.loads(value)
    except (TypeError, ValueError):
        return False
    return isinstance(value, str)
