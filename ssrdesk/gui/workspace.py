"""Joins the library, the models and the lanes. Widgets listen to what is here and ask it for things."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject

from ssrdesk.gui.lanes.indexing import Indexing
from ssrdesk.gui.lanes.lane import Job, Lane
from ssrdesk.gui.lanes.thumbnails import Thumbnails
from ssrdesk.gui.lanes.words import Words
from ssrdesk.gui.state.editor import QueryEditor
from ssrdesk.gui.state.event import Event
from ssrdesk.gui.state.icons import Icons
from ssrdesk.gui.state.photo_list import PhotoList
from ssrdesk.gui.teaching.teacher import Teacher
from ssrdesk.library import Library, Order, Photo
from ssrdesk.query.model import MOST_EXAMPLES, Conjunct, Query

Result = TypeVar("Result")


class Workspace(QObject):
    def __init__(self, library: Library, parent: QObject) -> None:
        super().__init__(parent)
        self.changed: Event[[]] = Event()  # `folders`, `problems` or `order`
        self.refused: Event[[str]] = Event()
        self.library = library
        self.icons = Icons()
        self.order: Order = "best"
        self.folders = library.folders()
        self.problems: list[Photo] = []
        self.example_ids: dict[Path, int] = {}  # of the examples that came from the library
        self.editor = QueryEditor()
        self.photos = PhotoList()
        self.thumbnails = Thumbnails(library, self)
        self.indexing = Indexing(library, self)
        self._searches = Lane("search", self)
        self._errands = Lane("errands", self)
        self._lanes = [self._searches, self._errands, self.indexing.lane, *self.thumbnails.lanes]
        self._asked: Query | None = None
        self.words = Words(library, self.indexing, self._errands, self.refused.emit)
        self.teacher = Teacher(library, self.editor, self.icons, self.new_lane("teaching"), self.refused.emit)

        self.teacher.learned.connect(self._search)
        self.editor.changed.connect(self._search_if_changed)
        self.thumbnails.previews_wanted.connect(self.indexing.prioritise)
        self.indexing.saved.connect(partial(self._refresh, everything=False))
        self.indexing.ended.connect(partial(self._refresh, everything=True))

    @property
    def idle(self) -> bool:
        return all(lane.idle for lane in self._lanes)

    @property
    def effective_order(self) -> Order:
        """With nothing to rank by, no photo is best."""
        return "newest" if self.order == "best" and not self.editor.query.ranks else self.order

    def start(self) -> None:
        self.words.reload()
        self.teacher.reload()
        self._search()
        if self.folders:
            self.indexing.start()

    def new_lane(self, name: str) -> Lane:
        self._lanes.append(Lane(name, self))
        return self._lanes[-1]

    def shut_down(self, seconds: float) -> bool:
        """Whether every thread ended in that time."""
        self.indexing.stop()
        for lane in self._lanes:
            lane.stop()
        deadline = time.monotonic() + seconds
        return all(lane.join(max(0, deadline - time.monotonic())) for lane in self._lanes)

    def add_folder(self, folder: Path) -> None:
        def add() -> list[Path]:
            self.library.add_folder(folder)
            return self.library.folders()

        def added(folders: list[Path]) -> None:
            self.folders = folders
            self.indexing.start()
            self.changed.emit()

        self._errand(add, added)

    def retry_failed(self) -> None:
        self._errand(self.library.retry_failed, lambda _: self.indexing.start())

    def find_similar(self, photo_ids: Sequence[int]) -> None:
        self._with_paths(photo_ids, self.editor.start_over)

    def add_example_photos(self, photo_ids: Sequence[int], wanted: bool = True) -> None:
        self._with_paths(photo_ids, partial(self.add_example_files, wanted=wanted))

    def add_example_files(self, paths: Sequence[Path], wanted: bool = True) -> None:
        query = self.editor.with_examples(paths, wanted)
        if self._allows_examples(len(query.like + query.unlike)):
            self.editor.add_examples(paths, wanted)

    def use_layout(self, photo_id: int) -> None:
        def found(terms: Conjunct) -> None:
            if terms:
                self.editor.cancel_gesture()
                self.editor.set_terms(terms)
            else:
                self.refused.emit("No icon stands out in that photo, so it has no layout to draw.")

        self._errand(lambda: self.library.layout_of(self.library.photo(photo_id).path), found)

    def pick_typed(self, text: str) -> None:
        self.icons.remember_typed(text)
        self.editor.pick(text, typed=True)
        if not self.words.on:
            self.words.offer()

    def forget_typed(self) -> None:
        if brush := self.editor.brush:
            self.editor.put_brush_down()
            self.icons.forget_typed(brush.icon)

    def set_order(self, order: Order) -> None:
        self.order = order
        self._search()
        self.changed.emit()

    def _with_paths(self, photo_ids: Sequence[int], use: Callable[[list[Path]], None]) -> None:
        def found(photos: list[Photo]) -> None:
            self.example_ids |= {photo.path: photo.id for photo in photos}
            use([photo.path for photo in photos])

        if self._allows_examples(len(photo_ids)):
            self._errand(lambda: list(self.library.photos(photo_ids)), found)

    def _allows_examples(self, number: int) -> bool:
        if number > MOST_EXAMPLES:
            self.refused.emit(f"A search can have at most {MOST_EXAMPLES} examples. A few work best.")
        return number <= MOST_EXAMPLES

    def _errand(self, work: Callable[[], Result], done: Callable[[Result], object]) -> None:
        self._errands.add(Job(work, done, self.refused.emit))

    def _question(self) -> Query:
        """Without the empty conjuncts, so that opening a tab does not count as a new search."""
        return replace(self.editor.query, layout=tuple(filter(None, self.editor.query.layout)))

    def _search_if_changed(self) -> None:
        if self._question() != self._asked:
            self._search()

    def _search(self) -> None:
        query = self._asked = self._question()
        answer = partial(self.photos.answer, query, order=self.order)
        search = partial(self.library.search, query, order=self.order)
        self._searches.replace(Job(search, answer, partial(answer, None)))

    def _refresh(self, everything: bool) -> None:
        self._search()
        self.thumbnails.reload(everything)
        if everything or self.words.offered:
            self.words.reload()
        self._errand(self.library.problems, self._set_problems)

    def _set_problems(self, problems: list[Photo]) -> None:
        if problems != self.problems:
            self.problems = problems
            self.changed.emit()
