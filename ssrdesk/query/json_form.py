"""A query as JSON, the form of a line in a batch file."""

import json
import re
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

from ssrdesk.errors import UserError
from ssrdesk.query.expression import parse_layout
from ssrdesk.query.model import Filters, Query

KEYS = ("layout", "like", "unlike", "similar", "words", "keywords", "since", "until", "folder", "rating")


def fields_from_json(line: str) -> dict[str, Any]:
    """`line` was decoded with surrogateescape, so that one bad line does not end a batch."""
    if re.search(r"[\0\udc80-\udcff]", line):
        raise UserError("This is not UTF-8 text. Save the file as UTF-8.")
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        curly = " JSON needs straight quotes." if "“" in line else ""
        raise UserError(f"This is not JSON: {error}.{curly}") from None
    if not isinstance(fields, dict):
        raise UserError('A query is a JSON object, such as {"layout": "Sky@top"}.')
    return {key.strip().lower(): value for key, value in fields.items()}


def query_from_fields(fields: dict[str, Any]) -> Query:
    """A field that is None counts as not given, and one text stands for a list of one."""
    if unknown := sorted(fields.keys() - KEYS):
        raise UserError(f"A query has no {unknown[0]!r}. It can have: {', '.join(KEYS)}.")

    def texts(key: str) -> list[str]:
        value = [] if fields.get(key) is None else fields[key]
        values = value if isinstance(value, list) else [value]
        if not all(isinstance(text, str) and "\0" not in text for text in values):
            raise UserError(f"{key!r} must be text.")
        return values

    def one(key: str, convert: Callable[[str], Any]) -> Any:
        if isinstance(fields.get(key), list):
            raise UserError(f"{key!r} must be one text, not a list.")
        return next((convert(text) for text in texts(key) if text.strip()), None)

    similar, rating = one("similar", str.lower) or "subject", fields.get("rating")
    if similar not in ("subject", "layout"):
        raise UserError("'similar' must be subject or layout.")
    if rating is not None and rating not in range(6):
        raise UserError("'rating' must be a whole number from 0 to 5.")
    return Query(
        layout=one("layout", parse_layout) or (),
        like=tuple(map(Path, texts("like"))),
        unlike=tuple(map(Path, texts("unlike"))),
        similar="layout" if similar == "layout" else "subject",
        words=one("words", str.strip) or "",
        keywords=tuple(texts("keywords")),
        filters=Filters(one("since", _date), one("until", _date), one("folder", Path), rating),
    )


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise UserError(f"{text!r} is not a date. Write it as 2024-08-31.") from None
