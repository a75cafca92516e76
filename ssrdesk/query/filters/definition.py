"""All that a filter declares. The command line, JSON, the search and the window's chips go by it."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from ssrdesk.arrays import Array
from ssrdesk.changes import Aspect
from ssrdesk.errors import UserError
from ssrdesk.query.subject import Subject


class Photos(Protocol):
    """What a filter can ask. Each answer has a truth value for every photo of the library."""

    def taken(self) -> Array:
        """Not a truth value, but the local time, as datetime64."""

    def have_at_least(self, fact: str, least: float) -> Array: ...
    def have_flag(self, fact: str) -> Array: ...
    def have_name(self, fact: str, name: str) -> Array: ...
    def have_tag(self, tag: str) -> Array: ...
    def lie_under(self, folder: Path) -> Array: ...
    def are_in_album(self, name: str) -> Array: ...
    def show(self, subject: Subject) -> Array:
        """NaN for a photo that indexing has not reached."""


class Chip(NamedTuple):
    text: str
    also_clears: tuple[str, ...] = ()  # the other filters that it stands for


class ChipContext(NamedTuple):
    filters: Mapping[str, Any]  # the values of all, by name
    name_of: Callable[[Subject], str]


@dataclass(frozen=True)
class Filter:
    help: str
    metavar: str | None  # of its value on the command line; None for a switch
    parse: Callable[[str, Any], Any]  # from its name and what was typed, or given in JSON
    passes: Callable[[Any, Photos], Array] | None  # None if it is not about each photo by itself
    chip: Callable[[Any, ChipContext], Chip | None]
    depends_on: Aspect = Aspect.NOTHING  # besides the photos and their dates


def parse_text(key: str, value: Any) -> str | None:
    if isinstance(value, list):
        raise UserError(f"{key!r} must be one text, not a list.")
    if re.search(r"[\ud800-\udfff]", _any_text(key, value)):
        raise UserError(f"{key!r} is not UTF-8 text.")
    return value if value.strip() else None


def parse_name(key: str, value: Any) -> str | None:
    text = parse_text(key, value)
    return text and " ".join(text.split())


def parse_path(key: str, value: Any) -> Path | None:
    """A file's name need not be UTF-8."""
    try:
        os.fsencode(_any_text(key, value))
    except UnicodeEncodeError:
        raise UserError(f"{value!r} cannot be the name of a file.") from None
    return Path(value) if value.strip() else None


def parse_switch(key: str, value: Any) -> bool:
    if value not in (True, False):
        raise UserError(f"{key!r} must be true or false.")
    return bool(value)


def _any_text(key: str, value: Any) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise UserError(f"{key!r} must be text.")
    return value
