"""Makes the window's models and controllers, and connects them. Commands and widgets reach them here."""

import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import QObject

from ssrdesk.changes import ANYTHING, Aspect, CatalogChange
from ssrdesk.gui.controllers.collections import Collections
from ssrdesk.gui.controllers.engine import EngineChoice
from ssrdesk.gui.controllers.examples import Examples
from ssrdesk.gui.controllers.files import Files
from ssrdesk.gui.controllers.folders import FolderLists, Folders
from ssrdesk.gui.controllers.indexing import Indexing
from ssrdesk.gui.controllers.lane import Job, Lane
from ssrdesk.gui.controllers.organiser import Organiser
from ssrdesk.gui.controllers.passes import Passes
from ssrdesk.gui.controllers.problems import Problems
from ssrdesk.gui.controllers.searcher import Searcher
from ssrdesk.gui.controllers.teacher import Teacher
from ssrdesk.gui.controllers.thumbnails import Thumbnails
from ssrdesk.gui.settings import Settings
from ssrdesk.gui.state.display import Display
from ssrdesk.gui.state.editor import QueryEditor
from ssrdesk.gui.state.event import Event
from ssrdesk.gui.state.icons import Icons
from ssrdesk.gui.state.navigation import Navigation
from ssrdesk.gui.state.photo_list import PhotoList
from ssrdesk.gui.state.requests import Request, Requests
from ssrdesk.gui.state.review import Review
from ssrdesk.gui.state.search import Search
from ssrdesk.gui.state.view import ViewModel
from ssrdesk.library import Library

Result = TypeVar("Result")


class Workspace(QObject):
    def __init__(
        self, library: Library, settings: Settings, views: Sequence[ViewModel], parent: QObject
    ) -> None:
        super().__init__(parent)
        self.library, self.settings = library, settings
        self.catalog_changed: Event[[CatalogChange]] = Event()
        self.reported: Event[[str]] = Event()  # for the status bar
        self.failed: Event[[str]] = Event()  # for a message box
        self.requests: Requests = {request: Event() for request in Request}

        self.editor = editor = QueryEditor()
        self.display = Display()
        self.search = Search(editor, self.display.cells)
        self.photos = PhotoList()
        self.navigation = Navigation(self.photos, self.display)
        self.icons = Icons()
        self.review = Review()

        self._lanes: list[Lane] = []
        self._errands, self.look_ups = self.new_lane("errands"), self.new_lane("look-ups")
        errands, failed = self._errands, self.failed.emit
        self.engine = engine = EngineChoice(errands, failed)
        self.searcher = Searcher(
            library, engine, editor, self.search, self.navigation.view, self.photos, self.new_lane("search")
        )
        self.thumbnails = Thumbnails(library, self)
        self.indexing = Indexing(library, engine, self)
        self.folders = Folders(library, self.indexing, editor, failed)
        self.passes = Passes(library, self.indexing, errands, failed)
        self.problems = Problems(library, self.indexing, errands, failed)
        self.collections = Collections(library, engine, views, failed, self)
        self.examples = Examples(library, engine, editor, self.display, errands, failed)
        self.teacher = Teacher(library, engine, editor, self.icons, self.new_lane("teaching"), failed)
        self.organiser = Organiser(library, editor, self.new_lane("organising"), failed)
        self.files = Files(library, errands, failed, self)
        self._lanes += [*self.thumbnails.lanes, self.indexing.lane, self.collections.lane, self.files.lane]
        self._connect()

    @property
    def idle(self) -> bool:
        return all(lane.idle for lane in self._lanes)

    @property
    def saving(self) -> bool:
        """Whether something that the user has set or taught is still on its way to the catalog."""
        return not (self.organiser.lane.idle and self.teacher.lane.idle)

    def start(self) -> None:
        self._follow_folders()
        self.searcher.ask()
        self.engine.load()
        self.collections.reload()
        self.passes.reload()
        self.teacher.reload()
        self.folders.index()

    def reread(self) -> None:
        """Shows what another process has done to the library."""

        def read(folders: FolderLists) -> None:
            self.folders.adopt(folders)
            self.teacher.reload()
            # A view takes a while to find, and would shift under the user's eyes.
            view = self.navigation.view.value
            self.catalog_changed.emit(
                CatalogChange(ANYTHING & ~(view.depends_on if view else Aspect.NOTHING))
            )

        self._errands.add(Job(self.folders.read, read, self.reported.emit))

    def new_lane(self, name: str) -> Lane:
        self._lanes.append(Lane(name, self))
        return self._lanes[-1]

    def errand(self, work: Callable[[], Result], done: Callable[[Result], object]) -> None:
        self._errands.add(Job(work, done, self.failed.emit))

    def shut_down(self, seconds: float) -> bool:
        """Whether every thread ended in that time."""
        self.indexing.stop()
        self.files.stop()
        lanes = [*self._lanes, self.indexing.watching]
        for lane in lanes:
            lane.stop()
        deadline = time.monotonic() + seconds
        return all(lane.join(max(0, deadline - time.monotonic())) for lane in lanes)

    def _connect(self) -> None:
        for writer in (self.indexing, self.folders, self.teacher, self.organiser, self.files):
            writer.catalog_changed.connect(self.catalog_changed.emit)
        for reader in (self.searcher, self.thumbnails, self.collections, self.passes, self.problems):
            self.catalog_changed.connect(reader.follow)
        for reporter in (self.teacher, self.organiser, self.files):
            reporter.reported.connect(self.reported.emit)
        self.organiser.catalog_changed.connect(self.indexing.follow)
        self.engine.changed.connect(lambda: self.search.finds_things.set(self.engine.finds_things))
        self.engine.chosen.connect(self.folders.index)
        self.thumbnails.previews_wanted.connect(self.indexing.prioritise)
        self.collections.changed.connect(lambda: self.organiser.leave_deleted_album(self.collections.albums))
        self.folders.changed.connect(self._follow_folders)
        self.files.trashed.connect(self.navigation.leave_out)
        self.files.trashed.connect(lambda _: self.review.clear())
        self.navigation.view.changed.connect(self.review.clear)

    def _follow_folders(self) -> None:
        self.navigation.set_has_folders(bool(self.folders.paths))
