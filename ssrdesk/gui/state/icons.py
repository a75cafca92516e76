"""Every icon that can be drawn: built in, taught and typed, and which were used last."""

from collections.abc import Iterable

from ssrdesk.gui.state.event import Event
from ssrdesk.query.model import Query
from ssrdesk.query.subject import NAMED, Subject
from ssrdesk.query.vocabulary import BUILT_IN, Icon, Vocabulary

MOST_RECENT = 6
UNKNOWN_COLOUR = "#8a909b"


class Icons:
    def __init__(self) -> None:
        self.changed: Event[[]] = Event()
        self.own: list[Icon] = []  # those of the library that are not built in
        self.vocabulary = BUILT_IN
        self.typed: list[str] = []  # the latest first
        self.recent: list[Icon] = []  # built-in ones that were picked, the latest first

    @property
    def taught(self) -> list[str]:
        return [icon.name for icon in self.own if icon.taught]

    def of(self, subject: Subject) -> Icon:
        """A grey stand-in for one that is gone, or not loaded yet."""
        return self.vocabulary.lookup(subject) or Icon(subject.id, UNKNOWN_COLOUR, True, symbol="teach")

    def by_names(self, query: Query) -> Query:
        """To be shown as text. Icons that have no name here are left out."""
        known = self.vocabulary.lookup
        return self.vocabulary.by_names(
            query.with_subjects(lambda each: each if each.kind == NAMED or known(each) else None)
        )

    def set_own(self, icons: Iterable[Icon]) -> None:
        self.own = list(icons)
        self.vocabulary = Vocabulary([*BUILT_IN, *self.own])
        self.changed.emit()

    def set_recent(self, names: Iterable[str]) -> None:
        """`changed` is not emitted: the palette shows them when nothing would move under the pointer."""
        icons = dict.fromkeys(map(BUILT_IN.get, names))
        self.recent = [icon for icon in icons if icon and not icon.is_colour][:MOST_RECENT]

    def remember_picked(self, icon: Icon) -> None:
        self.set_recent(each.name for each in (icon, *self.recent))

    def set_typed(self, texts: Iterable[str]) -> None:
        self.typed = list(texts)[:MOST_RECENT]
        self.changed.emit()

    def remember_typed(self, text: str) -> None:
        if text not in self.typed:
            self.set_typed((text, *self.typed))

    def forget_typed(self, text: str) -> None:
        self.set_typed(each for each in self.typed if each != text)
