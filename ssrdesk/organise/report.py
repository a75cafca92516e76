"""How work on many photos' files went."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ssrdesk.errors import UserError
from ssrdesk.store.records import Photo

# Told how many photos are done. It may raise to stop the rest.
OnProgress = Callable[[int], object]


@dataclass
class Report:
    done: list[Path] = field(default_factory=list)  # the files that were written or moved
    failed: list[tuple[Path, str]] = field(default_factory=list)  # the photos that were not, and why
    photos: int = 0  # that the files in `done` belong to


def for_each(
    photos: Iterable[Photo], act: Callable[[Photo], list[Path]], on_progress: OnProgress | None
) -> Report:
    report = Report()
    for number, photo in enumerate(photos, 1):
        try:
            done = act(photo)
            report.done += done
            report.photos += bool(done)
        except (OSError, UserError) as error:
            report.failed.append((photo.path, getattr(error, "strerror", None) or str(error)))
        if on_progress:
            on_progress(number)
    return report
