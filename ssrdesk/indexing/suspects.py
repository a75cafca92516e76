"""Sets aside a file whose decoder kills the process, so that it cannot do so at every start."""

import os
import subprocess
import sys
from pathlib import Path
from uuid import uuid4

from ssrdesk.photos.reading import Reading, failed_reading, read_picture

PROBE_SECONDS = 120


class Reader:
    """Reads picture files, and leaves a marker behind if the process dies meanwhile."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._crashing: dict[Path, Path] = {}  # each one's marker

    def try_suspects(self) -> None:
        """A power cut leaves markers too, so each file is first read in a process of its own."""
        for marker in self._folder.glob("reading-*"):
            path = Path(os.fsdecode(marker.read_bytes().partition(b"\0")[0]))
            if path not in self._crashing and path.is_file() and _crashes(path):
                self._crashing[path] = marker
            else:
                marker.unlink()

    def forget_suspects(self) -> None:
        """Once a run has ended, and so has recorded them as failed."""
        for marker in self._crashing.values():
            marker.unlink(missing_ok=True)

    def read(self, path: Path, picture_side: int | None = None) -> Reading | None:
        if path in self._crashing:
            return failed_reading(path, "its decoder crashes on it")
        marker = self._folder / f"reading-{uuid4().hex}"
        try:
            marker.write_bytes(bytes(path))
            return read_picture(path, picture_side)
        finally:
            marker.unlink(missing_ok=True)


def _crashes(path: Path) -> bool:
    program = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-P", "-m", "ssrdesk"]
    try:
        ended = subprocess.run(
            [*program, "doctor", path], capture_output=True, timeout=PROBE_SECONDS, start_new_session=True
        )
    except subprocess.TimeoutExpired:
        return True
    return not 0 <= ended.returncode <= 2
