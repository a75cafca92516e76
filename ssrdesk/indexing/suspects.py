"""Sets aside a file whose decoder kills the process, so that it cannot do so at every start."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ssrdesk.store.records import Photo
from ssrdesk.store.store import Store

PROBE_SECONDS = 120


@contextmanager
def under_suspicion(store: Store, photo: Photo) -> Iterator[None]:
    """Leaves a marker behind if the process dies meanwhile."""
    marker = store.cache_folder / f"reading-{photo.id}"
    marker.touch()
    try:
        yield
    finally:
        marker.unlink(missing_ok=True)


def try_suspects(store: Store) -> None:
    """A power cut leaves markers too, so each file is first read in a process of its own."""
    for marker in store.cache_folder.glob("reading-*"):
        for photo in store.catalog.photos([int(marker.name.removeprefix("reading-"))]):
            if _crashes(photo.path):
                store.catalog.record_failures([(photo, "its decoder crashes on it")])
        marker.unlink()


def _crashes(path: Path) -> bool:
    program = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-P", "-m", "ssrdesk"]
    try:
        ended = subprocess.run(
            [*program, "doctor", path], capture_output=True, timeout=PROBE_SECONDS, start_new_session=True
        )
    except subprocess.TimeoutExpired:
        return True
    return not 0 <= ended.returncode <= 2
