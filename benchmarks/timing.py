import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # peak resident memory


def time_command(*command: object, **options: Any) -> Cost:
    """A whole process, start-up included."""
    started = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([str(part) for part in command], **quiet, **options)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    process.returncode = status
    if status:
        raise SystemExit(f"Failed: {' '.join(map(str, command))}")
    return Cost(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def time_ssrdesk(library: Path, *arguments: object) -> Cost:
    return time_command(sys.executable, "-m", "ssrdesk", "--library", library, *arguments)
