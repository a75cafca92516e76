"""Keeps the full-text index of each item's path, caption, tags and town in step."""

import sqlite3
from collections.abc import Iterable

from ssrdesk.store.database import AMONG, id_list
from ssrdesk.store.records import SHOWN_FILES

_TOKENS = "search_tokens(path, caption, tags, iif(town != '', town || ' ' || country, ''))"


def update_texts(connection: sqlite3.Connection, ids: Iterable[int]) -> None:
    """Writes only those that have changed."""
    sql = f"""SELECT items.id, {_TOKENS}, (SELECT tokens FROM texts WHERE rowid = items.id)
        FROM {SHOWN_FILES} WHERE items.id {AMONG}"""
    rows = connection.execute(sql, [id_list(ids)])
    changed = [(item_id, tokens) for item_id, tokens, stored in rows if tokens != stored]
    connection.executemany("INSERT OR REPLACE INTO texts (rowid, tokens) VALUES (?, ?)", changed)


def drop_deleted_texts(connection: sqlite3.Connection) -> None:
    """Until then, the index only marks them as deleted."""
    connection.execute("INSERT INTO texts (texts) VALUES ('rebuild')")
