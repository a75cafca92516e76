import time
from collections import deque
from dataclasses import dataclass
from enum import Enum


class Stage(Enum):
    WAITING = "Waiting for another ssrdesk to finish indexing"
    SCANNING = "Looking for photos"
    PHOTOS = "Indexing"
    MODEL = "Getting the model"
    FINISHED = "Up to date"


@dataclass(frozen=True)
class Progress:
    """Where an indexing run stands. `done` and `total` count the photos of the current stage."""

    stage: Stage = Stage.SCANNING
    done: int = 0
    total: int = 0
    seconds_left: float | None = None
    paused: bool = False
    download: tuple[int, int] | None = None  # bytes of a model that have arrived, and bytes in all
    saves: int = 0  # rises whenever there is something new to show
    passes: tuple[str, ...] = ()  # the optional ones at work

    def describe(self) -> str:
        """`Indexing 1,204 of 80,000 · 52 min left`."""
        parts = [self.stage.value]
        if self.stage is Stage.PHOTOS:
            parts[0] += f" {' and '.join(self.passes)}" if self.passes else ""
            parts[0] += f" {self.done:,} of {self.total:,}"
        elif self.stage is Stage.SCANNING and self.total:
            parts.append(f"{self.total:,} to index")
        if self.paused:
            parts.append("paused")
        elif self.seconds_left is not None:
            parts.append(f"{describe_duration(self.seconds_left)} left")
        if self.download:
            arrived, size = self.download
            state = f"{arrived / 1e6:,.0f} of {size / 1e6:,.0f} MB" if arrived < size else "being prepared"
            parts.append(state if self.stage is Stage.MODEL else f"model {state}")
        return " · ".join(parts)


class Pace:
    """Estimates the time left from the last minute or so of work."""

    def __init__(self) -> None:
        self._samples: deque[tuple[float, int]] = deque(maxlen=600)

    def seconds_left(self, done: int, total: int, paused: bool) -> float | None:
        if paused or not done:
            self._samples.clear()
            return None
        self._samples.append((time.monotonic(), done))
        (then, done_then), (now, _) = self._samples[0], self._samples[-1]
        if now - then < 1 or done == done_then:
            return None
        return max(total - done, 0) * (now - then) / (done - done_then)


def describe_duration(seconds: float) -> str:
    if seconds < 55:
        return f"{max(1, round(seconds))} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"
