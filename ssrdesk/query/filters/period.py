"""Filters by the date on which a photo was taken."""

from datetime import date
from typing import Any

import numpy as np

from ssrdesk.query.dates import parse_date
from ssrdesk.query.filters.definition import Chip, ChipContext, Filter, parse_text


def _whole_period(context: ChipContext) -> str:
    """The name of the year or month that both ends enclose, if they do."""
    since, until = context.filters["since"], context.filters["until"]
    if not (since and until and since.day == 1 and since.year == until.year):
        return ""
    if (since.month, until.month, until.day) == (1, 12, 31):
        return str(since.year)
    return f"{since:%B %Y}" if until == parse_date(f"{since.year:04}-{since.month}", is_end=True) else ""


def _since_chip(since: date, context: ChipContext) -> Chip:
    period = _whole_period(context)
    return Chip(period, also_clears=("until",)) if period else Chip(f"From {since.day} {since:%b %Y}")


def _until_chip(until: date, context: ChipContext) -> Chip | None:
    return None if _whole_period(context) else Chip(f"Until {until.day} {until:%b %Y}")


def _parse(key: str, value: Any) -> date | None:
    return parse_date(parse_text(key, value) or "", is_end=key == "until")


def _day(day: date) -> np.datetime64:
    return np.datetime64(day, "D")


SINCE = Filter(
    help="taken on or after 2024-08-31",
    metavar="DATE",
    parse=_parse,
    passes=lambda since, photos: photos.taken() >= _day(since),
    chip=_since_chip,
)
UNTIL = Filter(
    help="taken on or before it",
    metavar="DATE",
    parse=_parse,
    passes=lambda until, photos: photos.taken() < _day(until) + np.timedelta64(1, "D"),
    chip=_until_chip,
)
