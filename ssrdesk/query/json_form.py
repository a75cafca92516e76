"""A query as JSON, the form of a line in a batch file."""

import json
import os
import re
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from ssrdesk.errors import UserError
from ssrdesk.query.dates import parse_date
from ssrdesk.query.expression import format_layout, parse_layout
from ssrdesk.query.model import Filters, Query

FILTER_KEYS = tuple(vars(Filters()))
KEYS = ("layout", "like", "unlike", "similar", "words", "keywords", *FILTER_KEYS)


def fields_from_json(line: str) -> dict[str, Any]:
    """`line` was decoded with surrogateescape, so that one bad line does not end a batch."""
    if re.search(r"[\0\udc80-\udcff]", line):
        raise UserError("This is not UTF-8 text. Save the file as UTF-8.")
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        curly = " JSON needs straight quotes." if "“" in line else ""
        raise UserError(f"Each line must be one JSON object: {error}.{curly}") from None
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
        if key != "folder" and re.search(r"[\ud800-\udfff]", str(fields.get(key))):
            raise UserError(f"{key!r} is not UTF-8 text.")
        if isinstance(fields.get(key), list):
            raise UserError(f"{key!r} must be one text, not a list.")
        return next((convert(text) for text in texts(key) if text.strip()), None)

    def path(text: str) -> Path:
        try:
            os.fsencode(text)
        except UnicodeEncodeError:
            raise UserError(f"{text!r} cannot be the name of a file.") from None
        return Path(text)

    def flag(key: str) -> Any:
        if fields.get(key) not in (None, True, False):
            raise UserError(f"{key!r} must be true or false.")
        return bool(fields.get(key))

    similar, rating = one("similar", str.lower) or "subject", fields.get("rating")
    if similar not in ("subject", "layout"):
        raise UserError("'similar' must be subject or layout.")
    if rating is not None and str(rating).strip() not in list("012345"):
        raise UserError("'rating' must be a whole number from 0 to 5.")
    return Query(
        layout=one("layout", parse_layout) or (),
        like=tuple(map(path, texts("like"))),
        unlike=tuple(map(path, texts("unlike"))),
        similar="layout" if similar == "layout" else "subject",
        words=one("words", str.strip) or "",
        keywords=tuple(texts("keywords")),
        filters=Filters(
            since=one("since", partial(parse_date, is_end=False)),
            until=one("until", partial(parse_date, is_end=True)),
            folder=one("folder", path),
            rating=None if rating is None else int(rating),
            **{key: flag(key) for key in ("favourites", "collapse")},
            **{key: one(key, _name) for key in ("album", "tag", "country", "town", "category")},
        ),
    )


def query_to_fields(query: Query) -> dict[str, Any]:
    fields = {
        "layout": format_layout(query.layout),
        "like": list(map(_plain, query.like)),
        "unlike": list(map(_plain, query.unlike)),
        "similar": query.similar != "subject" and query.similar,
        "words": query.words,
        "keywords": list(query.keywords),
        **{key: _plain(value) for key, value in vars(query.filters).items()},
    }
    return {key: value for key, value in fields.items() if value}


def _plain(value: object) -> object:
    if isinstance(value, Path):
        return str(Path(os.path.expanduser(value)).absolute())
    return str(value) if isinstance(value, date) else value


def _name(text: str) -> str:
    return " ".join(text.split())
