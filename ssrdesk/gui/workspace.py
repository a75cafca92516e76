"""Joins the library, the models and the lanes. Widgets listen to what is here and ask it for things."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QObject

from ssrdesk.gui.controllers.collections import Collections
from ssrdesk.gui.controllers.engine import EngineChoice
from ssrdesk.gui.controllers.examples import Examples
from ssrdesk.gui.controllers.files import Files
from ssrdesk.gui.controllers.indexing import Indexing
from ssrdesk.gui.controllers.lane import Job, Lane
from ssrdesk.gui.controllers.organiser import Organiser
from ssrdesk.gui.controllers.passes import Passes
from ssrdesk.gui.controllers.teacher import Teacher
from ssrdesk.gui.controllers.thumbnails import Thumbnails
from ssrdesk.gui.state.editor import QueryEditor
from ssrdesk.gui.state.event import Event
from ssrdesk.gui.state.icons import Icons
from ssrdesk.gui.state.photo_list import PhotoList
from ssrdesk.gui.state.review import Review
from ssrdesk.gui.state.sections import Sections, by_group, by_month
from ssrdesk.library import Choice, Library, Order, Photo, Results
from ssrdesk.query.model import Query

Result = TypeVar("Result")
Folders = tuple[list[Path], list[Path], list[Path]]  # those of the library, the excluded and the removed


class Workspace(QObject):
    def __init__(self, library: Library, parent: QObject) -> None:
        super().__init__(parent)
        self.changed: Event[[]] = Event()  # the folders, `problems`, `order` or `reviewing`
        self.edited: Event[[]] = Event()  # what is known of some photos
        self.reported: Event[[str]] = Event()
        self.failed: Event[[str]] = Event()
        self.library = library
        self.icons = Icons()
        self.order: Order = "best"
        self.folders, self.excluded, self.removed = self._read_folders()
        self.reviewing = False  # the duplicates are on show, in place of a search
        self.problems: list[Photo] = []
        self.editor = QueryEditor()
        self.photos = PhotoList()
        self.review = Review()
        self.thumbnails = Thumbnails(library, self)
        self._lanes = [*self.thumbnails.lanes]
        self._searches, self._errands, self.look_ups = map(self.new_lane, ("search", "errands", "look-ups"))
        self._asked: Query | None = None
        failed = self.failed.emit
        self.engine = EngineChoice(self._errands, failed)
        self.indexing = Indexing(library, self.engine, self)
        self.collections = Collections(library, self.engine, failed, self)
        self.files = Files(library, self._errands, failed, self)
        self._lanes += [self.indexing.lane, self.collections.lane, self.files.lane]
        self.examples = Examples(library, self.engine, self.editor, self._errands, failed)
        self.passes = Passes(library, self.indexing, self._errands, failed)
        self.teacher = Teacher(
            library, self.engine, self.editor, self.icons, self.new_lane("teaching"), failed
        )
        self.organiser = Organiser(library, self.editor, self.new_lane("organising"), failed)

        for source in (self.teacher, self.organiser, self.files):
            source.reported.connect(self.reported.emit)
        self.teacher.learned.connect(self._search)
        self.teacher.learned.connect(self.collections.reload)
        self.engine.chosen.connect(self._search)
        self.engine.chosen.connect(lambda: self.indexing.start() if self.folders else None)
        self.collections.changed.connect(self._leave_deleted_album)
        self.editor.changed.connect(self._search_if_changed)
        self.organiser.changed.connect(self._show_edits)
        self.organiser.turned.connect(self.indexing.catch_up)
        self.files.trashed.connect(lambda _: self._show_edits())
        self.files.trashed.connect(lambda _: self.review.clear())
        self.thumbnails.previews_wanted.connect(self.indexing.prioritise)
        self.indexing.saved.connect(self._show_saved)
        self.indexing.ended.connect(self._show_indexed)

    @property
    def idle(self) -> bool:
        return all(lane.idle for lane in self._lanes)

    @property
    def saving(self) -> bool:
        """Whether something that the user has set or taught is still on its way to the catalog."""
        return not (self.organiser.lane.idle and self.teacher.lane.idle)

    @property
    def effective_order(self) -> Order:
        """With nothing to rank by, no photo is best."""
        return "newest" if self.order == "best" and not self.editor.query.ranks else self.order

    @property
    def question(self) -> Query:
        """Without the empty conjuncts, so that opening a tab does not count as a new search."""
        return replace(self.editor.query, layout=tuple(filter(None, self.editor.query.layout)))

    def start(self) -> None:
        self.engine.load()
        self.collections.reload()
        self.passes.reload()
        self.teacher.reload()
        self._search()
        if self.folders:
            self.indexing.start()

    def reread(self) -> None:
        """Shows what another process has done to the library."""

        def read(folders: Folders) -> None:
            if folders != (self.folders, self.excluded, self.removed):
                self._set_folders(folders)
                self.indexing.start() if self.folders else self.indexing.stop()
            self.teacher.reload()
            self._show_indexed(search=not self.reviewing)

        self._errands.add(Job(self._read_folders, read, self.reported.emit))

    def new_lane(self, name: str) -> Lane:
        self._lanes.append(Lane(name, self))
        return self._lanes[-1]

    def shut_down(self, seconds: float) -> bool:
        """Whether every thread ended in that time."""
        self.indexing.stop()
        self.files.stop()
        lanes = [*self._lanes, self.indexing.watching]
        for lane in lanes:
            lane.stop()
        deadline = time.monotonic() + seconds
        return all(lane.join(max(0, deadline - time.monotonic())) for lane in lanes)

    def errand(self, work: Callable[[], Result], done: Callable[[Result], object]) -> None:
        self._errands.add(Job(work, done, self.failed.emit))

    def add_folder(self, folder: Path) -> None:
        self.change_folders(partial(self.library.add_folder, folder))

    def change_folders(self, change: Callable[[], object]) -> None:
        def work() -> Folders:
            change()
            return self._read_folders()

        def changed(folders: Folders) -> None:
            self._set_folders(folders)
            self._show_edits()
            rest_if_empty()

        def failed(reason: str) -> None:
            rest_if_empty()
            self.failed.emit(reason)

        def rest_if_empty() -> None:
            if not self.folders:
                self.indexing.stop()

        self.indexing.restart_after(Job(work, changed, failed))

    def show_all(self) -> None:
        self.editor.start_over()
        self._set_reviewing(False)

    def review_duplicates(self) -> None:
        self.editor.start_over()
        self._set_reviewing(True)

    def select_extra_copies(self) -> None:
        def found(choices: list[Choice]) -> None:
            self.reported.emit("")
            if self.photos.grouped:
                self.review.set_choices(choices)
                self.photos.select(np.array([each for choice in choices for each in choice.extras], np.int64))

        self.files.extra_copies(self.photos.groups, found)

    def trash(self, ids: Sequence[int]) -> None:
        self.files.trash(ids, self.review.keepers(ids, self.photos.groups))

    def retry_failed(self) -> None:
        self.errand(self.library.retry_failed, lambda _: self.indexing.start())

    def forget_typed(self) -> None:
        if brush := self.editor.brush:
            self.editor.put_brush_down()
            self.icons.forget_typed(brush.icon)

    def set_order(self, order: Order) -> None:
        self.order = order
        self._search()
        self.changed.emit()

    def _read_folders(self) -> Folders:
        return self.library.folders(), self.library.excluded_folders(), self.library.removed_folders()

    def _set_folders(self, folders: Folders) -> None:
        self.folders, self.excluded, self.removed = folders
        filters = self.editor.query.filters
        if filters.folder and not self._has_folder(filters.folder):
            self.editor.correct_filters(replace(filters, folder=None))
        self.changed.emit()

    def _has_folder(self, folder: Path) -> bool:
        return any(map(folder.is_relative_to, self.folders)) and not any(
            map(folder.is_relative_to, self.excluded)
        )

    def _leave_deleted_album(self) -> None:
        filters = self.editor.query.filters
        if filters.album and filters.album not in self.collections.albums and self.organiser.lane.idle:
            self.editor.correct_filters(replace(filters, album=None))

    def _set_reviewing(self, reviewing: bool) -> None:
        if reviewing != self.reviewing:
            self.reviewing = reviewing
            self.review.clear()
            self._search()
            self.changed.emit()

    def _search_if_changed(self) -> None:
        if self.question != self._asked:
            self._set_reviewing(False) if self.reviewing else self._search()

    def _search(self) -> None:
        query = self._asked = self.question
        engine, order, reviewing = self.engine.name, self.order, self.reviewing
        by_date = self.effective_order != "best"

        def search() -> tuple[Results, Sections | None]:
            if reviewing:
                return by_group(self.library.duplicates())
            results = self.library.search(query, engine, order)
            return results, by_month(results) if by_date else None

        answer = partial(self.photos.answer, query, order=order)
        self._searches.replace(
            Job(search, lambda found: answer(found[0], sections=found[1]), partial(answer, None))
        )

    def _show_edits(self, search: bool = True) -> None:
        if search:
            self._search()
        self.thumbnails.reload(everything=True)
        self.collections.reload()
        self.edited.emit()

    def _show_saved(self) -> None:
        if not self.reviewing:  # grouping takes a while, and would shift under the user's eyes
            self._search()
        self.thumbnails.reload(everything=False)
        self.collections.reload_soon()
        if self.passes.offered:
            self.passes.reload()
        self.errand(self.library.problems, self._set_problems)

    def _show_indexed(self, search: bool = True) -> None:
        self._show_edits(search)
        self.passes.reload()
        self.errand(self.library.problems, self._set_problems)

    def _set_problems(self, problems: list[Photo]) -> None:
        if problems != self.problems:
            self.problems = problems
            self.changed.emit()
