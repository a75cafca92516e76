"""A query as JSON, the form of a line in a batch file."""

import json
import os
import re
from datetime import date
from pathlib import Path
from typing import Any

from ssrdesk.errors import UserError
from ssrdesk.query.expression import format_layout, parse_layout
from ssrdesk.query.filters.definition import parse_path, parse_switch, parse_text
from ssrdesk.query.model import FILTERS, Filters, Query, Shape

SHAPES: dict[str, Shape] = {"": "", "landscape": "landscape", "portrait": "portrait"}
KEYS = ("layout", "fit", "shape", "like", "unlike", "similar", "words", "keywords", *FILTERS)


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

    given = {key: value for key, value in fields.items() if value is not None}

    def text(key: str) -> str:
        return (parse_text(key, given.get(key, "")) or "").strip()

    def listed(key: str) -> list[Any]:
        values = given.get(key, [])
        return values if isinstance(values, list) else [values]

    similar = text("similar").lower() or "subject"
    if similar not in ("subject", "layout"):
        raise UserError("'similar' must be subject or layout.")
    if (shape := SHAPES.get(text("shape").lower())) is None:
        raise UserError("'shape' must be landscape or portrait.")
    like, unlike = (
        tuple(parse_path(key, each) or Path(each) for each in listed(key)) for key in ("like", "unlike")
    )
    return Query(
        layout=parse_layout(given["layout"]) if text("layout") else (),
        fit=parse_switch("fit", given.get("fit", False)),
        shape=shape,
        like=like,
        unlike=unlike,
        similar="layout" if similar == "layout" else "subject",
        words=text("words"),
        keywords=tuple(parse_text("keywords", each) or "" for each in listed("keywords")),
        filters=Filters(
            **{key: FILTERS[key].parse(key, given[key]) for key in given.keys() & FILTERS.keys()}
        ),
    )


def query_to_fields(query: Query) -> dict[str, Any]:
    fields = {
        "layout": format_layout(query.layout),
        "fit": query.fit,
        "shape": query.shape,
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
