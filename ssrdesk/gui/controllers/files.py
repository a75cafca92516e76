"""Does things with the photos' files, off the GUI thread, and says how it went."""

import threading
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QDesktopServices, QGuiApplication

from ssrdesk.changes import ANYTHING, CatalogChange
from ssrdesk.errors import UserError
from ssrdesk.gui import drops
from ssrdesk.gui.controllers import file_manager
from ssrdesk.gui.controllers.lane import Job, Lane, OnFailure
from ssrdesk.gui.look.text import count
from ssrdesk.gui.state.event import Event
from ssrdesk.library import Choice, Group, Library, Report
from ssrdesk.organise.report import OnProgress

MOST_HANDED_OVER = 5000  # files on the clipboard or in a drag
Result = TypeVar("Result")


class Files(QObject):
    def __init__(self, library: Library, quick: Lane, failed: OnFailure, parent: QObject) -> None:
        super().__init__(parent)
        self.reported: Event[[str]] = Event()
        self.partly_failed: Event[[str, list[tuple[Path, str]]]] = Event()
        self.catalog_changed: Event[[CatalogChange]] = Event()
        self.trashed: Event[[list[int]]] = Event()
        self.changed: Event[[]] = Event()  # `busy`
        self.lane = Lane("files", self)
        self._library, self._quick, self._failed = library, quick, failed
        self._stopped = threading.Event()
        self._progress = ""
        self._ticker = QTimer(self, interval=200)
        self._ticker.timeout.connect(self._tick)

    @property
    def busy(self) -> bool:
        return not self.lane.idle

    def stop(self) -> None:
        """What is under way, and what waits behind it."""
        self._stopped.set()
        self._stopped = threading.Event()

    def export(self, ids: Sequence[int], folder: Path, size: int | None) -> None:
        def ended(report: Report) -> None:
            self._tell(report, f"Exported {count(report.photos, 'photo')} to {folder}", "exported")

        self._run("Exporting", len(ids), partial(self._library.export, ids, folder, size), ended)

    def write_sidecars(self, ids: Sequence[int]) -> None:
        def ended(report: Report) -> None:
            nothing = "Nothing to write: no stars, captions, tags, dates or places were set here"
            news = f"Wrote {count(len(report.done), 'sidecar')}" if report.done or report.failed else nothing
            self._tell(report, news, "given a sidecar")

        self._run("Writing sidecars:", len(ids), partial(self._library.write_sidecars, ids), ended)

    def trash(self, ids: Sequence[int], keep: Mapping[int, int]) -> None:
        def ended(report: Report) -> None:
            self._tell(report, f"Moved {count(report.photos, 'photo')} to the trash", "moved to the trash")

        def gone() -> list[int]:
            return [photo.id for photo in self._library.photos(ids) if photo.state == "missing"]

        def announce(trashed: list[int]) -> None:
            self.catalog_changed.emit(CatalogChange(ANYTHING))  # copies that stay have got their annotations
            self.trashed.emit(trashed)

        self._run("Moving to the trash:", len(ids), partial(self._library.trash, ids, keep=keep), ended)
        self.lane.add(Job(gone, announce, self._failed))

    def extra_copies(self, groups: Sequence[Group], done: Callable[[list[Choice]], object]) -> None:
        def find(on_progress: OnProgress) -> list[Choice]:
            choices: list[Choice] = []
            for number, group in enumerate(groups, 1):
                choices += self._library.extra_copies(group.ids)
                on_progress(number)
            return choices

        self._run("Comparing files: group", len(groups), find, done)

    def copy(self, ids: Sequence[int]) -> None:
        def copied(paths: list[Path]) -> None:
            QGuiApplication.clipboard().setMimeData(drops.carrying((), paths))
            self.reported.emit(f"Copied {count(len(paths), 'photo')}")

        if len(ids) > MOST_HANDED_OVER:
            self._failed(f"At most {MOST_HANDED_OVER:,} photos can be copied at once. Export them instead.")
        else:
            self.with_paths(ids, copied)

    def with_paths(self, ids: Sequence[int], use: Callable[[list[Path]], object]) -> None:
        self._quick.add(Job(lambda: list(map(Path, self._library.paths(ids).values())), use, self._failed))

    def open_outside(self, photo_id: int) -> None:
        self._with_file(photo_id, self._open)

    def show_in_folder(self, photo_id: int) -> None:
        self._with_file(
            photo_id, lambda path: file_manager.select(path, self, lambda: self._open(path.parent))
        )

    def _with_file(self, photo_id: int, use: Callable[[Path], object]) -> None:
        def find() -> Path:
            path = self._library.photo(photo_id).path
            if not path.exists():
                raise UserError(f"{path} is not there. Is its drive plugged in?")
            return path

        self._quick.add(Job(find, use, self._failed))

    def _open(self, path: Path) -> None:
        if not QDesktopServices.openUrl(drops.url_of(path)):
            self._failed(f"No program is set up to open {path}.")

    def _run(
        self, doing: str, total: int, work: Callable[[OnProgress], Result], done: Callable[[Result], object]
    ) -> None:
        stopped = self._stopped

        def on_progress(number: int) -> None:
            self._progress = f"{doing} {number:,} of {total:,}"
            if stopped.is_set() and number < total:
                raise UserError(f"Stopped after {number:,} of {total:,}")

        def begin() -> Result:
            on_progress(0)
            return work(on_progress)

        def failed(reason: str) -> None:
            self.reported.emit(reason if stopped.is_set() else "")
            if not stopped.is_set():
                self._failed(reason)

        def ending(then: Callable[[Any], object], result: object) -> None:
            self._progress = ""
            then(result)

        self.lane.add(Job(begin, partial(ending, done), partial(ending, failed)))
        self._ticker.start()

    def _tick(self) -> None:
        if not self.busy:
            self._ticker.stop()
        elif self._progress:
            self.reported.emit(self._progress)
        self.changed.emit()

    def _tell(self, report: Report, news: str, participle: str) -> None:
        self.reported.emit(news)
        if report.failed:
            self.partly_failed.emit(
                f"{count(len(report.failed), 'photo')} could not be {participle}.", report.failed
            )
