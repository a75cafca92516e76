"""The icons that can be drawn, and finding one by the name that a user typed."""

import difflib
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ssrdesk.errors import UserError
from ssrdesk.query.definitions import COLOURS, GROUPS
from ssrdesk.query.model import Query, Term
from ssrdesk.query.qualifiers import colour_named, readings
from ssrdesk.query.subject import NAMED, TYPED, Subject

TAUGHT = "taught"
COLOUR = "Colour"  # the parent of the colours, which is no icon itself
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
    mapped: bool = False  # the default engine keeps a map of where it is
    shown_as: str = ""  # instead of its name, where that would mislead
    called: str = ""  # in a sentence, if not by its label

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
    def is_colour(self) -> bool:
        return self.parent == COLOUR

    @property
    def title(self) -> str:
        """Its whole name, as it is shown."""
        if self.shown_as:
            return f"{self.parent}:{self.shown_as}"
        return f"“{self.name}”" if self.kind == TYPED else self.name

    @property
    def label(self) -> str:
        """Without its superclass."""
        return self.title.rpartition(":")[2] if self.parent else self.title

    @cached_property
    def short_names(self) -> set[str]:
        """Of a kind, by which it can be typed."""
        names = self.name.rpartition(":")[2], self.label, self.title
        return {name.casefold() for name in names if self.parent}

    @property
    def noun(self) -> str:
        return self.called or (self.label.lower() if self.kind == NAMED else self.label)

    def in_colour(self, name: str, colour: str) -> str:
        """A person's colour is that of their clothes."""
        if not colour:
            return name
        return f"{name} in {colour}" if "People" in (self.name, self.parent) else f"{colour} {name}"


class Vocabulary:
    def __init__(self, icons: Iterable[Icon]) -> None:
        self._icons: dict[str, Icon] = {}
        self._by_subject: dict[Subject, Icon] = {}
        for icon in icons:
            known = self._icons.get(icon.name.casefold())
            # Users have taught icons such as Furniture, and only the mapped ones' names were ever refused.
            if known is None or (known.kind == NAMED and not known.mapped):
                self._icons[icon.name.casefold()] = icon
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
        """By its name in any letter case, or by a label that only it has: `dog` is Animal:Dog.

        Where a mapped icon has a colour's name, as Sky:Blue does, the bare word is that icon.
        """
        name = name.casefold()
        if name in self._icons:
            return self._icons[name]
        labelled = [icon for icon in self if name in icon.short_names]
        labelled = [icon for icon in labelled if icon.mapped] or labelled
        if not labelled and (colour := colour_named(name.removeprefix("colour:").removeprefix("color:"))):
            return self._icons.get(f"colour:{colour}")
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

    def spelled_out(self, query: Query) -> Query:
        """With each count and colour taken off the name before which it was typed, unless the whole is an
        icon's name. `3 dogs` is `3 Dog`."""
        return replace(query, layout=tuple(tuple(map(self._read, conjunct)) for conjunct in query.layout))

    def by_ids(self, query: Query) -> Query:
        """The query in a form that no rename changes. A name that stands for nothing stays."""
        return self.spelled_out(query).with_subjects(
            lambda subject: icon.subject if (icon := self.lookup(subject)) else subject
        )

    def by_names(self, query: Query) -> Query:
        """The query in a form that can be written as text."""

        def named(subject: Subject) -> Subject:
            return subject if subject.kind in (NAMED, TYPED) else Subject.of(self.icon_of(subject).name)

        return query.with_subjects(named)

    def _read(self, term: Term) -> Term:
        if term.kind != NAMED:
            return term
        possible = [reading for reading in readings(term) if reading.icon]
        if not possible:
            return term
        singulars = [replace(each, icon=each.icon.removesuffix("s")) for each in possible if each.count]
        return next((each for each in possible + singulars if self.get(each.icon)), possible[-1])

    def _closest(self, name: str) -> list[str]:
        def likeness(icon: Icon) -> float:
            names = [icon.name] if ":" in name else [icon.label, *icon.also.split()]
            return max(difflib.SequenceMatcher(None, name, known.casefold()).ratio() for known in names)

        best = max(map(likeness, self))
        return [icon.name for icon in self if likeness(icon) == best >= 0.6][:3]


def _icons(groups: dict[str, Any]) -> Iterator[Icon]:
    for name, group in groups.items():
        kinds, mapped = group.get("kinds", {}), group.get("mapped", True)
        in_paper = any(kind.get("paper") for kind in kinds.values())
        yield Icon(name, group["colour"], group["thing"], None, in_paper, group["also"], mapped=mapped)
        for label, kind in kinds.items():
            yield Icon(
                f"{name}:{label}",
                kind["colour"],
                is_thing=kind.get("thing", group["thing"]),
                parent=name,
                in_paper=kind.get("paper", False),
                also=kind["also"],
                mapped=kind.get("mapped", True),
                called=kind.get("noun", ""),
                shown_as=kind.get("label", ""),
            )
    for name, swatch in COLOURS.items():
        yield Icon(f"{COLOUR}:{name.title()}", swatch, is_thing=False, parent=COLOUR)


BUILT_IN = Vocabulary(_icons(GROUPS))
MAPPED = Vocabulary(icon for icon in BUILT_IN if icon.mapped)
