"""Which copies are to stay, while the duplicates are on show."""

from collections.abc import Sequence

from ssrdesk.gui.look.text import count, printable
from ssrdesk.gui.state.event import Event
from ssrdesk.library import Choice, Group

INVITATION = "Select the ones that you do not need."
NOTHING_TO_CHOOSE = "No file is an exact copy that can go without a loss."


class Review:
    def __init__(self) -> None:
        self.changed: Event[[]] = Event()
        self.message = INVITATION
        self._kept: dict[int, Choice] = {}  # by the id of the photo that stays

    def set_choices(self, choices: Sequence[Choice]) -> None:
        self._kept = {choice.keep.id: choice for choice in choices}
        extras = count(sum(len(choice.extras) for choice in choices), "extra copy", "extra copies")
        chosen = f"Selected {extras}. The copy that stays gets their stars, captions, tags and albums."
        self.message = chosen if choices else NOTHING_TO_CHOOSE
        self.changed.emit()

    def clear(self) -> None:
        self._kept, self.message = {}, INVITATION
        self.changed.emit()

    def is_kept(self, photo_id: int) -> bool:
        return photo_id in self._kept

    def explanation(self, group: Group) -> str:
        choices = [self._kept[photo_id] for photo_id in self._kept.keys() & group.ids] if self._kept else []
        named = [(each.keep.path, each.reason) for each in choices]
        return printable("; ".join(f"Keeping {path.parent.name}/{path.name}: {why}" for path, why in named))

    def keepers(self, leaving: Sequence[int], groups: Sequence[Group]) -> dict[int, int]:
        """For each photo that is to go, a copy in its group that is not: the chosen one, if it stays."""
        going, keepers = set(map(int, leaving)), dict[int, int]()
        for group in groups:
            staying = [each for each in group.ids if each not in going]
            if group.kind == "copies" and staying:
                keepers |= dict.fromkeys(going.intersection(group.ids), staying[0])
        for kept, choice in self._kept.items():
            if kept not in going:
                keepers |= dict.fromkeys(going.intersection(choice.extras), kept)
        return keepers
