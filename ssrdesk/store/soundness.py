"""Finds damage in a catalog, and keeps track of when a large one needs looking through."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from ssrdesk.photos.fingerprint import Stamp
from ssrdesk.store.database import is_damage

ALWAYS_CHECKED_BYTES = 2_000_000  # about 30 ms
JSON_COLUMNS = ("edits", "facts", "failed_passes", "mounts", "query", "value", "by_user", "from_file")


def is_sound(path: Path) -> bool:
    """Reads every page. SQLite checks its own structure, but not the values in it."""
    if not (path.exists() and path.stat().st_size):
        return False
    try:
        with closing(sqlite3.connect(path, timeout=30)) as connection:
            if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                return False
            _check_text_index(connection)
            questions = ["PRAGMA foreign_key_check", *_questions_about_values(connection)]
            return not any(connection.execute(sql).fetchone() for sql in questions)
    except UnicodeDecodeError:  # SQLite's complaint quotes the damage
        return False
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


class Seal:
    """Says that a catalog was sound, and that nothing but ssrdesk has touched it since.

    Checking 100,000 photos takes too long for each start. Decay that leaves the file's times alone is found
    when SQLite meets it, or else by the next backup.
    """

    def __init__(self, catalog: Path) -> None:
        self._catalog = catalog
        self._seal, self._suspicion = catalog.with_suffix(".seal"), catalog.with_suffix(".suspect")
        self._is_trusted = False

    def passes(self) -> bool:
        """Looks through the catalog if it is small, or if there is any reason to."""
        if not self._suspicion.exists() and self._catalog.stat().st_size > ALWAYS_CHECKED_BYTES:
            with suppress(OSError):
                self._is_trusted = self._seal.read_bytes() == self._stamp()
            if self._is_trusted or self._is_open_elsewhere():
                return True
        if is_sound(self._catalog):
            self.trust()
        return self._is_trusted

    def trust(self) -> None:
        """It has been checked, or restored."""
        self._is_trusted = True
        self._suspicion.unlink(missing_ok=True)

    def renew(self) -> None:
        """After closing. Of several processes, only the last to close can seal it."""
        with suppress(OSError):
            if self._is_trusted and not self._has_log():
                self._seal.write_bytes(self._stamp())

    def _is_open_elsewhere(self) -> bool:
        """The last connection to close takes the log away, that of a killed process too."""
        with (
            suppress(sqlite3.Error, UnicodeDecodeError),
            closing(sqlite3.connect(self._catalog)) as connection,
        ):
            connection.execute("PRAGMA user_version")
        return self._has_log()

    def _has_log(self) -> bool:
        return self._catalog.with_name(f"{self._catalog.name}-wal").exists()

    def _stamp(self) -> bytes:
        return repr(tuple(Stamp.of(self._catalog.stat()))).encode()


def _check_text_index(connection: sqlite3.Connection) -> None:
    """SQLite's own check passes over it. This one changes nothing, but is refused on a read-only drive."""
    if connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'texts'").fetchone():
        try:
            connection.execute("INSERT INTO texts (texts) VALUES ('integrity-check')")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:  # as when its settings are gone
                error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
                raise
        connection.rollback()


def _questions_about_values(connection: sqlite3.Connection) -> Iterator[str]:
    """Each finds a value that ssrdesk never writes. A lost sector that spares SQLite's own structure lies
    inside one long value, and reads as zeros."""
    tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    for table in ["sqlite_master", *(name for (name,) in tables)]:
        faults = []
        for name, kind in connection.execute("SELECT name, type FROM pragma_table_info(?)", [table]):
            if name in JSON_COLUMNS:
                faults.append(f"({name} IS NOT NULL AND NOT json_valid({name}))")
            elif name == "preview":
                faults.append("instr(preview, zeroblob(256)) OR substr(preview, -2) != x'ffd9'")
            elif kind.upper() == "TEXT" or name in ("path", "companions"):
                faults.append(f"instr(CAST(\"{name}\" AS BLOB), x'00')")
        if faults:
            yield f'SELECT 1 FROM "{table}" WHERE {" OR ".join(faults)}'
