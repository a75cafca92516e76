"""The icons that can be drawn, and finding one by the name that a user typed."""

import difflib
import tomllib
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from ssrdesk.errors import UserError
from ssrdesk.query.model import Query
from ssrdesk.query.subject import NAMED, TYPED, Subject

TAUGHT = "taught"
_TYPED_COLOURS = ("#7c5cd6", "#c2479b", "#2f8f83", "#c75b39", "#4a6fd0", "#8a7a1f")


@dataclass(frozen=True)
class Icon:
    name: str  # "Water", "Water:Sea", or what the user called a taught icon
    colour: str
    is_thing: bool
    parent: str | None = None
    in_paper: bool = False
    also: str = ""
    kind: str = NAMED
    id: str = ""  # for an icon that can be renamed
    symbol: str = ""  # in resources/symbols, for an icon that has no drawing of its own
    needs: str = ""  # the name of an optional pass, if it can be found only with that on

    @classmethod
    def typed(cls, words: str) -> "Icon":
        """The same words always get the same colour."""
        colour = _TYPED_COLOURS[zlib.crc32(words.encode(errors="replace")) % len(_TYPED_COLOURS)]
        return cls(words, colour, is_thing=True, kind=TYPED, symbol="words", needs="words")

    @property
    def subject(self) -> Subject:
        return Subject(self.kind, self.id or self.name)

    @property
    def taught(self) -> bool:
        return self.kind == TAUGHT

    @property
    def title(self) -> str:
        """Its whole name, as it is shown."""
        return f"“{self.name}”" if self.kind == TYPED else self.name

    @property
    def label(self) -> str:
        """Without its superclass."""
        return self.name.rpartition(":")[2] if self.parent else self.title


class Vocabulary:
    def __init__(self, icons: Iterable[Icon]) -> None:
        self._icons: dict[str, Icon] = {}
        self._by_subject: dict[Subject, Icon] = {}
        for icon in icons:
            self._icons.setdefault(icon.name.casefold(), icon)
            self._by_subject[icon.subject] = icon

    def __contains__(self, icon: Icon) -> bool:
        return icon.subject in self._by_subject

    def __iter__(self) -> Iterator[Icon]:
        return iter(self._icons.values())

    def children(self, icon: Icon) -> list[Icon]:
        return [child for child in self if child.parent == icon.name]

    def leaves(self) -> list[Icon]:
        return [icon for icon in self if not self.children(icon)]

    def get(self, name: str) -> Icon | None:
        """By its name in any letter case, or by a label that only it has: `dog` is Animal:Dog."""
        name = name.casefold()
        if name in self._icons:
            return self._icons[name]
        labelled = [icon for icon in self if icon.label.casefold() == name]
        return labelled[0] if len(labelled) == 1 else None

    def find(self, name: str) -> Icon:
        if icon := self.get(name):
            return icon
        close = self._closest(name.casefold())
        hint = f"Did you mean {' or '.join(close)}?" if close else "`ssrdesk icons` lists them."
        raise UserError(f"There is no icon named {name!r}. {hint}")

    def lookup(self, subject: Subject) -> Icon | None:
        if subject.kind == TYPED:
            return Icon.typed(subject.id)
        return self.get(subject.id) if subject.kind == NAMED else self._by_subject.get(subject)

    def icon_of(self, subject: Subject) -> Icon:
        if icon := self.lookup(subject):
            return icon
        if subject.kind == NAMED:
            return self.find(subject.id)
        raise UserError("An icon of this search has been deleted.")

    def by_ids(self, query: Query) -> Query:
        """The query in a form that no rename changes. A name that stands for nothing stays."""
        return query.with_subjects(
            lambda subject: icon.subject if (icon := self.lookup(subject)) else subject
        )

    def by_names(self, query: Query) -> Query:
        """The query in a form that can be written as text."""

        def named(subject: Subject) -> Subject:
            return subject if subject.kind in (NAMED, TYPED) else Subject.of(self.icon_of(subject).name)

        return query.with_subjects(named)

    def _closest(self, name: str) -> list[str]:
        def likeness(icon: Icon) -> float:
            names = [icon.name] if ":" in name else [icon.label, *icon.also.split()]
            return max(difflib.SequenceMatcher(None, name, known.casefold()).ratio() for known in names)

        best = max(map(likeness, self))
        return [icon.name for icon in self if likeness(icon) == best >= 0.6][:3]


def _icons(groups: dict[str, Any]) -> Iterator[Icon]:
    for name, group in groups.items():
        kinds = group.get("kinds", {})
        in_paper = any(kind["paper"] for kind in kinds.values())
        yield Icon(name, group["colour"], group["thing"], None, in_paper, group["also"])
        for label, kind in kinds.items():
            is_thing = kind.get("thing", group["thing"])
            yield Icon(f"{name}:{label}", kind["colour"], is_thing, name, kind["paper"], kind["also"])


_definition = tomllib.loads(files("ssrdesk.resources").joinpath("vocabulary.toml").read_text("utf-8"))
KEYWORDS: dict[str, list[str]] = _definition.pop("keywords")
BUILT_IN = Vocabulary(_icons(_definition))
