"""Changes the library's taught icons, then brings the palette and the query into line."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ssrdesk.gui.lanes.engine import EngineChoice
from ssrdesk.gui.lanes.lane import Job, Lane
from ssrdesk.gui.look.own_icons import TaughtIcon
from ssrdesk.gui.look.text import count
from ssrdesk.gui.state.editor import QueryEditor
from ssrdesk.gui.state.event import Event
from ssrdesk.gui.state.icons import Icons
from ssrdesk.gui.teaching.crops import Example, load_examples, load_icons
from ssrdesk.library import Library, Mark
from ssrdesk.query.model import MOST_EXAMPLES, Box

Refusal = Callable[[str], object]


class Teacher:
    def __init__(
        self,
        library: Library,
        engine: EngineChoice,
        editor: QueryEditor,
        icons: Icons,
        lane: Lane,
        refused: Refusal,
    ) -> None:
        self.learned: Event[[]] = Event()  # the same query may now have another answer
        self.reported: Event[[str]] = Event()
        self._library, self._editor, self._icons = library, editor, icons
        self._engine, self.lane, self._refused = engine, lane, refused

    @property
    def in_hand(self) -> str | None:
        """The taught icon that is picked in the palette."""
        brush = self._editor.brush
        return brush.icon if brush and self._icons.is_taught(brush) else None

    @property
    def in_query(self) -> str | None:
        """The taught icon that marks are about: the selected box's, else the first that is drawn."""
        editor = self._editor
        selected = [] if editor.selected is None else [editor.terms[editor.selected]]
        terms = (*selected, *editor.terms, *editor.query.terms)
        return next((term.icon for term in terms if self._icons.is_taught(term)), None)

    def reload(self) -> None:
        def loaded(icons: list[TaughtIcon]) -> None:
            if icons != list(self._icons.taught.values()):  # making the chips anew would lose a click on one
                self._set_icons(icons)

        self.lane.add(Job(partial(load_icons, self._library), loaded, self._refused))

    def examples(self, name: str, done: Callable[[list[Example]], object]) -> None:
        self.lane.add(Job(partial(load_examples, self._library, name), done, self._refused))

    def teach(self, path: Path, box: Box, name: str, done: Callable[[], object], refused: Refusal) -> None:
        def taught(name: str) -> None:
            self._editor.pick(name)
            self.reported.emit(f"Added an example of {name}")
            done()

        self._change(
            lambda: self._library.teach(name, [Mark(path, box)], self._engine.name).name, taught, refused
        )

    def mark(self, photo_ids: Sequence[int], right: bool) -> None:
        def work(name: str) -> str:
            photos = self._library.photos(photo_ids)
            self._library.teach(name, [Mark(photo.path, right=right) for photo in photos], self._engine.name)
            return f"Learned that {name} is {'in' if right else 'not in'} {count(len(photo_ids), 'photo')}"

        if len(photo_ids) > MOST_EXAMPLES:
            self._refused(f"Mark at most {MOST_EXAMPLES} photos at a time. A few are enough.")
        elif name := self.in_query:
            self.reported.emit(f"Learning about {name}…")
            self._change(partial(work, name), self.reported.emit, self._refused)

    def forget(self, example_id: int) -> None:
        def work() -> str:
            self._library.forget_example(example_id)
            return "Removed the example"

        self._change(work, self.reported.emit, self._refused)

    def rename(self, old: str, new: str, done: Callable[[], object], refused: Refusal) -> None:
        def work() -> str:
            self._library.rename_icon(old, new)
            return self._library.vocabulary().find(new).name

        def renamed(name: str) -> None:
            self._editor.replace_icon(old, name)
            done()

        self._change(work, renamed, refused)

    def delete(self, name: str) -> None:
        def work() -> str:
            self._library.delete_icon(name)
            return f"Deleted {name}"

        self._change(work, self.reported.emit, self._refused)

    def _set_icons(self, icons: list[TaughtIcon], done: Callable[[], object] = lambda: None) -> None:
        gone = self._icons.taught.keys() - {icon.name for icon in icons}
        self._icons.set_taught(icons)
        done()  # first, so that the boxes of a renamed icon are not taken for a deleted one's
        for name in gone:
            self._editor.replace_icon(name, None)

    def _change(self, work: Callable[[], str], done: Callable[[str], object], refused: Refusal) -> None:
        def changed(result: tuple[str, list[TaughtIcon]]) -> None:
            outcome, icons = result
            self._set_icons(icons, partial(done, outcome))
            self.learned.emit()

        def failed(reason: str) -> None:
            self.reported.emit("")
            refused(reason)

        self.lane.add(Job(lambda: (work(), load_icons(self._library)), changed, failed))
