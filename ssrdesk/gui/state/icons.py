"""Every icon that can be drawn: built in, taught and recently typed."""

from collections.abc import Iterable

from ssrdesk.gui.look.own_icons import TaughtIcon, TypedIcon
from ssrdesk.gui.state.event import Event
from ssrdesk.query.model import Term
from ssrdesk.query.vocabulary import BUILT_IN, Icon

MOST_RECENT = 6
UNKNOWN_COLOUR = "#8a909b"


class Icons:
    def __init__(self) -> None:
        self.changed: Event[[]] = Event()
        self.taught: dict[str, TaughtIcon] = {}
        self.typed: list[str] = []  # the latest first

    def of(self, term: Term) -> Icon:
        if term.typed:
            return TypedIcon.of(term.icon)
        known = self.taught.get(term.icon) or BUILT_IN.get(term.icon)
        return known or TaughtIcon(term.icon, UNKNOWN_COLOUR, is_thing=True, taught=True)

    def is_taught(self, term: Term) -> bool:
        return not term.typed and term.icon in self.taught

    def set_taught(self, icons: Iterable[TaughtIcon]) -> None:
        self.taught = {icon.name: icon for icon in icons}
        self.changed.emit()

    def set_typed(self, texts: Iterable[str]) -> None:
        self.typed = list(texts)[:MOST_RECENT]
        self.changed.emit()

    def remember_typed(self, text: str) -> None:
        if text not in self.typed:
            self.set_typed((text, *self.typed))

    def forget_typed(self, text: str) -> None:
        self.set_typed(each for each in self.typed if each != text)
