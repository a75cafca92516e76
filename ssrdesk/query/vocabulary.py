"""The icons that can be drawn, and finding one by the name that a user typed."""

import difflib
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from ssrdesk.errors import UserError


@dataclass(frozen=True)
class Icon:
    name: str  # "Water", "Water:Sea", or what the user called a taught icon
    colour: str
    is_thing: bool
    parent: str | None = None
    in_paper: bool = False
    also: str = ""
    taught: bool = False

    @property
    def label(self) -> str:
        return self.name.rpartition(":")[2]


class Vocabulary:
    def __init__(self, icons: Iterable[Icon]) -> None:
        self._icons = {icon.name.casefold(): icon for icon in icons}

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
