from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Undo:
    """Calling it takes a change back, and gives the Undo that makes it again."""

    take_back: Callable[[], "Undo"]

    def __call__(self) -> "Undo":
        return self.take_back()
