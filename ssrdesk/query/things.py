"""The kinds of thing that are found one by one, and which icons and typed words stand for each."""

import tomllib
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from ssrdesk.query.subject import NAMED, TYPED
from ssrdesk.query.vocabulary import BUILT_IN, Icon


class ThingKind(NamedTuple):
    name: str
    family: str  # an icon's name
    icons: tuple[str, ...]  # the names of those that find it, from the narrowest to its family
    words: tuple[str, ...]

    @property
    def is_stuff(self) -> bool:
        return not BUILT_IN.find(self.family).is_thing


_families = tomllib.loads(files("ssrdesk.resources").joinpath("things.toml").read_text("utf-8"))
FAMILIES = list(_families)
THING_KINDS = [
    ThingKind(
        name,
        family,
        (*(f"{family}:{label}" for label in kind.get("icons", ())), family),
        (name, *kind.get("words", ())),
    )
    for family, kinds in _families.items()
    for name, kind in kinds.items()
]


@lru_cache(maxsize=512)
def kinds_of(icon: Icon) -> tuple[int, ...]:
    """The positions in THING_KINDS of those that an icon stands for. They are all of one family."""
    if icon.kind == TYPED:
        return _kinds_called(icon.name)
    return tuple(i for i, kind in enumerate(THING_KINDS) if icon.kind == NAMED and icon.name in kind.icons)


def is_countable(icon: Icon) -> bool:
    return icon.is_thing and bool(kinds_of(icon))


def _kinds_called(text: str) -> tuple[int, ...]:
    words = text.casefold().removeprefix("a ").removeprefix("an ").removeprefix("the ")
    for form in (words, words.removesuffix("s"), words.removesuffix("es")):
        if called := tuple(i for i, kind in enumerate(THING_KINDS) if form in kind.words):
            return () if THING_KINDS[called[0]].is_stuff else called
        if (icon := BUILT_IN.get("People" if form == "person" else form)) and is_countable(icon):
            return kinds_of(icon)
    return ()
