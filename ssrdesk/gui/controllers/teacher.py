"""Changes the library's taught icons, then brings the palette and the query into line."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from ssrdesk.changes import Aspect, CatalogChange
from ssrdesk.gui.controllers.crops import Example, load_examples, load_icons
from ssrdesk.gui.controllers.engine import EngineChoice
from ssrdesk.gui.controllers.lane import Job, Lane, OnFailure
from ssrdesk.gui.look.text import count
from ssrdesk.gui.state.editor import QueryEditor
from ssrdesk.gui.state.event import Event
from ssrdesk.gui.state.icons import Icons
from ssrdesk.library import Library, Mark
from ssrdesk.query.model import MOST_EXAMPLES, Box, Term
from ssrdesk.query.vocabulary import Icon


class Teacher:
    def __init__(
        self,
        library: Library,
        engine: EngineChoice,
        editor: QueryEditor,
        icons: Icons,
        lane: Lane,
        failed: OnFailure,
    ) -> None:
        self.catalog_changed: Event[[CatalogChange]] = Event()
        self.reported: Event[[str]] = Event()
        self._library, self._editor, self._icons = library, editor, icons
        self._engine, self.lane, self._failed = engine, lane, failed

    @property
    def in_hand(self) -> str | None:
        """The taught icon that is picked in the palette."""
        brush = self._editor.brush
        return self._first_taught([brush] if brush else [])

    @property
    def in_query(self) -> str | None:
        """The taught icon that marks are about: the selected box's, else the first that is drawn."""
        editor = self._editor
        selected = [] if editor.selected is None else [editor.terms[editor.selected]]
        return self._first_taught((*selected, *editor.terms, *editor.query.terms))

    def reload(self) -> None:
        def loaded(icons: list[Icon]) -> None:
            if icons != self._icons.own:  # making the chips anew would lose a click on one
                self._set_icons(icons)

        self.lane.add(Job(partial(load_icons, self._library), loaded, self._failed))

    def examples(self, name: str, done: Callable[[list[Example]], object]) -> None:
        self.lane.add(Job(partial(load_examples, self._library, name), done, self._failed))

    def teach(self, path: Path, box: Box, name: str, done: Callable[[], object], failed: OnFailure) -> None:
        def taught(name: str) -> None:
            self._editor.pick(self._icons.vocabulary.find(name).subject)
            self.reported.emit(f"Added an example of {name}")
            done()

        self._change(
            lambda: self._library.teach(name, [Mark(path, box)], self._engine.name).name, taught, failed
        )

    def mark(self, photo_ids: Sequence[int], right: bool) -> None:
        def work(name: str) -> str:
            photos = self._library.photos(photo_ids)
            self._library.teach(name, [Mark(photo.path, right=right) for photo in photos], self._engine.name)
            return f"Learned that {name} is {'in' if right else 'not in'} {count(len(photo_ids), 'photo')}"

        if len(photo_ids) > MOST_EXAMPLES:
            self._failed(f"Mark at most {MOST_EXAMPLES} photos at a time. A few are enough.")
        elif name := self.in_query:
            self.reported.emit(f"Learning about {name}…")
            self._change(partial(work, name), self.reported.emit, self._failed)

    def forget(self, example_id: int) -> None:
        def work() -> str:
            self._library.forget_example(example_id)
            return "Removed the example"

        self._change(work, self.reported.emit, self._failed)

    def rename(self, old: str, new: str, done: Callable[[], object], failed: OnFailure) -> None:
        def work() -> str:
            self._library.rename_icon(old, new)
            return new

        self._change(work, lambda _: done(), failed)

    def delete(self, name: str) -> None:
        def work() -> str:
            self._library.delete_icon(name)
            return f"Deleted {name}"

        self._change(work, self.reported.emit, self._failed)

    def _first_taught(self, terms: Iterable[Term]) -> str | None:
        icons = (self._icons.of(term.subject) for term in terms)
        return next((icon.name for icon in icons if icon.taught), None)

    def _set_icons(self, icons: list[Icon]) -> None:
        for gone in {icon.subject for icon in self._icons.own} - {icon.subject for icon in icons}:
            self._editor.remove_subject(gone)
        self._icons.set_own(icons)

    def _change(self, work: Callable[[], str], done: Callable[[str], object], failed: OnFailure) -> None:
        def changed(result: tuple[str, list[Icon]]) -> None:
            outcome, icons = result
            self._set_icons(icons)
            done(outcome)
            self.catalog_changed.emit(CatalogChange(Aspect.ICONS, ()))

        def unchanged(reason: str) -> None:
            self.reported.emit("")
            failed(reason)

        self.lane.add(Job(lambda: (work(), load_icons(self._library)), changed, unchanged))
