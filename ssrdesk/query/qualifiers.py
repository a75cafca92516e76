"""The count and the colour that can stand before an icon's name: `2 red Vehicle:Car`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ssrdesk.query.definitions import COLOURS
from ssrdesk.query.model import Count, Term

_COUNT = re.compile(r"([0-9]{1,9})(?: ?(\+) ?| |$)")
_COLOUR = re.compile(r"(?:colou?r:)?(\w+)(?: |$)", re.IGNORECASE)


def readings(term: Term) -> Iterator[Term]:
    """The term as it is, then with a count taken off its name, then with a colour taken off too."""
    yield term
    if not term.count and (count := _COUNT.match(term.icon)):
        term = replace(term, icon=term.icon[count.end() :], count=Count(int(count[1]), bool(count[2])))
        yield term
    if not term.colour and (word := _COLOUR.match(term.icon)) and (colour := colour_named(word[1])):
        yield replace(term, icon=term.icon[word.end() :], colour=colour)


def colour_named(word: str) -> str | None:
    name = word.lower().replace("gray", "grey")
    return name if name in COLOURS else None


def format_qualifiers(term: Term) -> str:
    """The colour is written in full, so that it cannot be read as part of a taught icon's name."""
    count = f"{term.count} " if term.count else ""
    return count + (f"Colour:{term.colour.title()} " if term.colour else "")
