"""Waits for a library's folders to change."""

import os
import time
from collections.abc import Sequence
from pathlib import Path
from threading import Event

from ssrdesk.photos.walk import is_photo_name

MOST_WATCHED = 2000  # the system's watch slots are shared with every other program
RESCAN_SECONDS = 120  # for folders beyond those, network drives, and drives that come back
QUIET_MILLISECONDS = 700  # lets a copy finish


def wait_for_change(folders: Sequence[str], since: float, stop: Event) -> bool:
    """Blocks until it is time to scan again, or returns False when stopped. `folders` are a finished scan's,
    and `since` is when that scan began."""
    from watchfiles import watch

    changed_at = {folder: _changed_at(folder) for folder in folders}
    watched = sorted(folders, key=changed_at.__getitem__)[-MOST_WATCHED:]  # photos arrive where they last did
    deadline = time.monotonic() + max(RESCAN_SECONDS, len(folders) / 10)  # a large library takes long to scan
    try:
        events = watch(
            *watched,
            watch_filter=lambda _, path: _matters(path),
            recursive=False,
            step=QUIET_MILLISECONDS,
            debounce=10_000,
            stop_event=stop,
            rust_timeout=500,
            yield_on_timeout=True,
        )
        for number, changes in enumerate(events if watched else ()):
            missed = number == 0 and any(since <= _changed_at(folder) <= time.time() for folder in watched)
            if changes or missed or time.monotonic() > deadline:
                return True
    except (OSError, RuntimeError, UnicodeError):  # no slots left, a folder gone, or a name that is not UTF-8
        pass
    return not stop.wait(max(0, deadline - time.monotonic()))


def _matters(path: str) -> bool:
    name = Path(path).name
    if is_photo_name(name) or name.lower().endswith(".xmp"):
        return True
    is_or_was_folder = os.path.isdir(path) or not (os.path.isfile(path) or "." in name)
    return is_or_was_folder and not name.startswith(".")


def _changed_at(folder: str) -> float:
    try:
        return os.stat(folder).st_mtime
    except OSError:
        return 0
