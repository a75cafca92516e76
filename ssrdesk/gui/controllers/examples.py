"""Puts photos into the query: as examples, or as the drawing of their layout."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from ssrdesk.gui.controllers.engine import EngineChoice
from ssrdesk.gui.controllers.lane import Job, Lane, OnFailure
from ssrdesk.gui.state.display import Display
from ssrdesk.gui.state.editor import QueryEditor
from ssrdesk.library import Library, Photo
from ssrdesk.query.model import MOST_EXAMPLES, Conjunct, Shape

Result = TypeVar("Result")


class Examples:
    def __init__(
        self,
        library: Library,
        engine: EngineChoice,
        editor: QueryEditor,
        display: Display,
        lane: Lane,
        failed: OnFailure,
    ) -> None:
        self.ids: dict[Path, int] = {}  # of the examples that came from the library
        self._library, self._engine, self._editor = library, engine, editor
        self._display, self._lane, self._failed = display, lane, failed

    def find_similar(self, photo_ids: Sequence[int]) -> None:
        self._with_paths(photo_ids, self._editor.start_over)

    def add_photos(self, photo_ids: Sequence[int], wanted: bool = True) -> None:
        self._with_paths(photo_ids, partial(self.add_files, wanted=wanted))

    def add_files(self, paths: Sequence[Path], wanted: bool = True) -> None:
        query = self._editor.with_examples(paths, wanted)
        if self._allows(len(query.like + query.unlike)):
            self._editor.add_examples(paths, wanted)

    def use_layout(self, photo_id: int) -> None:
        def work() -> tuple[Conjunct, Shape]:
            photo = self._library.photo(photo_id)
            return self._library.layout_of(photo.path, self._engine.name), _shape_of(photo)

        def found(sketch: tuple[Conjunct, Shape]) -> None:
            if sketch[0]:
                self._editor.set_sketch(*sketch)
                self._display.cells.set(False)
            else:
                self._failed("No icon stands out in that photo, so it has no layout to draw.")

        self._ask(work, found)

    def _with_paths(self, photo_ids: Sequence[int], use: Callable[[list[Path]], None]) -> None:
        def found(photos: list[Photo]) -> None:
            self.ids |= {photo.path: photo.id for photo in photos}
            use([photo.path for photo in photos])

        if self._allows(len(photo_ids)):
            self._ask(lambda: list(self._library.photos(photo_ids)), found)

    def _allows(self, number: int) -> bool:
        if number > MOST_EXAMPLES:
            self._failed(f"A search can have at most {MOST_EXAMPLES} examples. A few work best.")
        return number <= MOST_EXAMPLES

    def _ask(self, work: Callable[[], Result], done: Callable[[Result], object]) -> None:
        self._lane.add(Job(work, done, self._failed))


def _shape_of(photo: Photo) -> Shape:
    width, height = photo.width or 0, photo.height or 0
    return "landscape" if width > height else "portrait" if height > width else ""
