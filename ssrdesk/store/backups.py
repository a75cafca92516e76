"""Rolling copies of the catalog, one a day, and putting one back when the catalog is damaged."""

import os
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from uuid import uuid4

from ssrdesk.errors import UserError
from ssrdesk.store.database import damaged, is_damage
from ssrdesk.store.roots import overlap
from ssrdesk.store.salvage import salvage
from ssrdesk.store.soundness import is_sound

DAYS_KEPT = 7
# A catalog this small is copied after every change; a larger one waits a minute a megabyte.
FREE_MEGABYTES = 2
CLOCK_SLACK_SECONDS = 5  # file systems round times, and a server keeps its own


def back_up_if_due(catalog: Path) -> None:
    """Raises DamagedFile if the catalog is. A backup that cannot be made, as on a full disk, costs nothing
    that was there before."""
    with suppress(OSError, sqlite3.Error):
        if _is_due(catalog):
            _copy(catalog, _todays_name())
            daily = _daily(catalog)
            for old in [each for each in daily if not _is_from_future(each)][DAYS_KEPT:]:
                old.unlink()
            for old in list(filter(_is_from_future, daily))[DAYS_KEPT:]:
                old.unlink()


def back_up_before_migrating(catalog: Path, found_format: int) -> None:
    """This one is kept for good: the release that wrote it can still open it."""
    try:
        _copy(catalog, f"format-{found_format}.sqlite")
    except (OSError, sqlite3.Error) as error:
        raise UserError(
            f"{catalog} must be backed up before this ssrdesk upgrades it, and that failed: {error}."
        ) from error


def backups(catalog: Path) -> list[Path]:
    """Newest first."""
    return _daily(catalog) + sorted(catalog.with_name("backups").glob("format-*.sqlite"), reverse=True)


def has_folder(backup: Path, folder: Path) -> bool:
    with closing(sqlite3.connect(backup)) as connection:
        roots = [Path(os.fsdecode(path)) for (path,) in connection.execute("SELECT path FROM roots")]
    return any(overlap(root, folder) for root in roots)


def recover(catalog: Path) -> str | None:
    """If the catalog is damaged or gone, keeps it aside, restores the newest sound backup, and says so."""
    from filelock import FileLock

    with FileLock(catalog.with_suffix(".lock")):
        if is_sound(catalog):
            return None
        aside = catalog.with_name(
            f"catalog-damaged-{datetime.now():%Y-%m-%d-%H%M%S}-{uuid4().hex[:4]}.sqlite"
        )
        restored = catalog.with_name("restoring.sqlite")
        _delete_database(restored)
        # The successor is made ready first, so that a full disk or a kill leaves things as they were.
        if backup := next(filter(is_sound, backups(catalog)), None):
            shutil.copy(backup, restored)
        salvaged = salvage(catalog, restored, partial(_keep_old_format, restored))
        notice = "The catalog was missing."
        for suffix in ("-wal", "-shm", ""):
            with suppress(FileNotFoundError):
                catalog.with_name(catalog.name + suffix).rename(aside.with_name(aside.name + suffix))
                notice = f"The catalog was damaged, and is kept as {aside}."
        restored.replace(catalog)
        _delete_database(restored)
    if not backup:
        rest = "what could still be read was carried over" if salvaged else "the library starts afresh"
        return f"{notice} There was no backup, so {rest}. Your photos are untouched."
    made = datetime.fromtimestamp(backup.stat().st_mtime)
    rest = "later annotations that could still be read were kept" if salvaged else "any later change is lost"
    return f"{notice} It was restored from the backup of {made:%Y-%m-%d %H:%M}; {rest}."


def _keep_old_format(restored: Path, found_format: int) -> None:
    if not (restored.with_name("backups") / f"format-{found_format}.sqlite").exists():
        back_up_before_migrating(restored, found_format)


def _copy(catalog: Path, name: str) -> None:
    """Page for page, so that checking the copy checks the catalog too. Only a sound copy gets the name."""
    folder = catalog.with_name("backups")
    folder.mkdir(0o700, exist_ok=True)
    for abandoned in folder.glob("*.unfinished*"):
        if abs(abandoned.stat().st_mtime - time.time()) > 3600:
            abandoned.unlink()
    unfinished = folder / f"{uuid4().hex}.unfinished"
    try:
        unfinished.touch(0o600)
        if not (_copy_pages(catalog, unfinished) and is_sound(unfinished)):
            raise OSError("the copy is damaged") if is_sound(catalog) else damaged(catalog, is_catalog=True)
        with unfinished.open("rb+") as file:
            os.fsync(file.fileno())
        unfinished.replace(folder / name)
    finally:
        _delete_database(unfinished)


def _copy_pages(catalog: Path, target: Path) -> bool:
    try:
        with (
            closing(sqlite3.connect(catalog, timeout=30)) as source,
            closing(sqlite3.connect(target)) as copy,
        ):
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # one file, which can be read anywhere
    except UnicodeDecodeError:
        return False
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        return False
    return True


def _delete_database(path: Path) -> None:
    for suffix in ("", "-wal", "-shm", "-journal"):
        path.with_name(path.name + suffix).unlink(missing_ok=True)
    path.with_suffix(".lock").unlink(missing_ok=True)


def _daily(catalog: Path) -> list[Path]:
    """Newest first. Those made under a clock that ran ahead were made before now, and so come last."""
    by_name = sorted(catalog.with_name("backups").glob("catalog-*.sqlite"), reverse=True)
    return sorted(by_name, key=_is_from_future)


def _todays_name() -> str:
    return f"catalog-{datetime.now():%Y-%m-%d}.sqlite"


def _is_from_future(backup: Path) -> bool:
    return backup.name > _todays_name()


def _is_due(catalog: Path) -> bool:
    if not (made := _daily(catalog)) or _is_from_future(made[0]):
        return True
    last, megabytes = made[0].stat().st_mtime, catalog.stat().st_size / 1e6
    if last > time.time() + CLOCK_SLACK_SECONDS:
        return True
    files = [path.stat() for path in (catalog, catalog.with_name(f"{catalog.name}-wal")) if path.exists()]
    changed = max(status.st_mtime for status in files if status.st_size)
    return changed >= last and time.time() - last >= 60 * (megabytes - FREE_MEGABYTES)
