import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # peak resident memory, with the pages of mapped files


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


def time_call(work: Callable[[int], object], times: int = 1) -> float:
    """The median, in seconds. `work` is given a new number each time, so that it can ask something new."""

    def once(number: int) -> float:
        started = time.perf_counter()
        work(number)
        return time.perf_counter() - started

    return median(map(once, range(times)))


def typical(costs: list[Cost]) -> Cost:
    return Cost(median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.995 else f"{1000 * seconds:.{int(seconds < 0.01)}f} ms"
