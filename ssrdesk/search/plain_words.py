"""Says how one term fares in one photo: "no dog here"."""

import math
from collections.abc import Callable
from dataclasses import replace

from ssrdesk.query.model import WHOLE, Box, Count, Term
from ssrdesk.query.things import is_countable
from ssrdesk.query.vocabulary import Icon

NOTICEABLY_MOVED, NOTICEABLY_RESIZED = 0.1, 1.7  # in the centre; as a ratio of areas


def in_plain_words(
    term: Term, icon: Icon, holds: bool, is_there: Callable[[Term], bool], found: Box | None
) -> str:
    """`is_there` answers for other terms, read without fit. `found` is the thing that a sketch took."""
    noun = icon.in_colour(icon.noun, term.colour)
    where = "in the photo" if term.box == WHOLE else "here"
    wanted = replace(term, negated=False)
    if term.count and term.count.number:
        return _count_words(term.count, holds != term.negated, noun, where, wanted, is_there)
    if term.negated != bool(term.count):
        return f"no {noun} {where}, as asked" if holds else f"{noun} {where}, which is not wanted"
    wanted = replace(wanted, count=None)
    if holds:
        return f"{noun} {where}"
    if term.colour and not is_there(wanted) and is_there(replace(wanted, colour="")):
        return f"{icon.noun} {where}, but not {icon.in_colour('', term.colour).strip()}"
    if is_there(wanted) and is_countable(icon) and not found:
        return f"no separate {noun} here"
    if is_there(wanted):
        return f"{noun} here, but {_difference(term.box, found)}"
    if is_there(replace(wanted, box=WHOLE)):
        return f"no {noun} here, only elsewhere"
    return f"no {noun} {where}"


def _count_words(
    count: Count, is_so_many: bool, noun: str, where: str, term: Term, is_there: Callable[[Term], bool]
) -> str:
    if is_so_many:
        return f"{noun}: {count.number}{' or more' * count.or_more} {where}"
    if not is_there(replace(term, count=None)):
        return f"no {noun} {where}"
    more = is_there(replace(term, count=Count(count.number, or_more=True)))
    return f"{noun}: {'more' if more else 'fewer'} than {count.number} {where}"


def _difference(drawn: Box, found: Box | None) -> str:
    if found is None:
        return "not as drawn"
    if abs(math.log(found.area / drawn.area)) > math.log(NOTICEABLY_RESIZED):
        return "larger" if found.area > drawn.area else "smaller"
    across = (found.x0 + found.x1 - drawn.x0 - drawn.x1) / 2
    down = (found.y0 + found.y1 - drawn.y0 - drawn.y1) / 2
    if abs(across) > max(abs(down), NOTICEABLY_MOVED):
        return "further right" if across > 0 else "further left"
    if abs(down) > NOTICEABLY_MOVED:
        return "lower" if down > 0 else "higher"
    return "not quite as drawn"
