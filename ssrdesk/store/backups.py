"""Rolling copies of the catalog, one a day, and putting one back when the catalog is damaged."""

import os
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from uuid import uuid4

from ssrdesk.store.database import is_damage

DAYS_KEPT = 7
# A catalog this small is copied after every change; a larger one waits a minute a megabyte.
FREE_MEGABYTES = 2


def back_up_if_due(catalog: Path) -> None:
    """A backup that cannot be made, as on a full disk, costs nothing that was there before."""
    folder = catalog.with_name("backups")
    unfinished = folder / f"{uuid4().hex}.unfinished"
    with suppress(OSError, sqlite3.Error):
        if not _is_due(catalog):
            return
        folder.mkdir(0o700, exist_ok=True)
        for abandoned in folder.glob("*.unfinished"):
            if abandoned.stat().st_mtime < time.time() - 3600:
                abandoned.unlink()
        try:
            unfinished.touch(0o600)
            with closing(sqlite3.connect(catalog)) as source:
                # It reads every row, so damage stops it.
                source.execute("VACUUM INTO CAST(? AS TEXT)", [bytes(unfinished)])
            with unfinished.open("rb+") as file:
                os.fsync(file.fileno())
            unfinished.replace(folder / f"catalog-{datetime.now():%Y-%m-%d}.sqlite")
        finally:
            unfinished.unlink(missing_ok=True)
        for old in backups(catalog)[DAYS_KEPT:]:
            old.unlink()


def backups(catalog: Path) -> list[Path]:
    """Newest first."""
    return sorted(catalog.with_name("backups").glob("catalog-*.sqlite"), reverse=True)


def recover(catalog: Path) -> str | None:
    """If the catalog is damaged or gone, keeps it aside, restores the newest sound backup, and says so."""
    from filelock import FileLock

    with FileLock(catalog.with_suffix(".lock")):
        if is_sound(catalog):
            return None
        notice = "The catalog was missing."
        aside = f"catalog-damaged-{datetime.now():%Y-%m-%d-%H%M%S}-{uuid4().hex[:4]}.sqlite"
        for suffix in ("-wal", "-shm", ""):
            with suppress(FileNotFoundError):
                catalog.with_name(catalog.name + suffix).rename(catalog.with_name(aside + suffix))
                notice = f"The catalog was damaged, and is kept as {catalog.with_name(aside)}."
        for backup in filter(is_sound, backups(catalog)):
            shutil.copy(backup, catalog.with_suffix(".unfinished"))
            with closing(sqlite3.connect(catalog.with_suffix(".unfinished"))) as restored:
                restored.execute("PRAGMA journal_mode = WAL")
            catalog.with_suffix(".unfinished").replace(catalog)
            made = datetime.fromtimestamp(backup.stat().st_mtime)
            return (
                f"{notice} It was restored from the backup of {made:%Y-%m-%d %H:%M}; later changes are lost."
            )
        return f"{notice} There was no backup, so the library starts afresh. Your photos are untouched."


def is_sound(path: Path) -> bool:
    if not (path.exists() and path.stat().st_size):
        return False
    try:
        with closing(sqlite3.connect(path, timeout=30)) as connection:
            return connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


def _is_due(catalog: Path) -> bool:
    if not (made := backups(catalog)):
        return True
    last, megabytes = made[0].stat().st_mtime, catalog.stat().st_size / 1e6
    files = [path.stat() for path in (catalog, catalog.with_name(f"{catalog.name}-wal")) if path.exists()]
    changed = max(status.st_mtime for status in files if status.st_size)
    return changed >= last and time.time() - last >= 60 * (megabytes - FREE_MEGABYTES)
