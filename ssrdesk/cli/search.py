import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, get_args

from ssrdesk.cli.terminal import counted, show, tell
from ssrdesk.errors import UserError
from ssrdesk.library import Library, Order, Results
from ssrdesk.query.json_form import KEYS, fields_from_json, query_from_fields
from ssrdesk.query.model import Query

LONGEST_LINE = 1_000_000


def run(library: Library, options: Namespace) -> None:
    given = {key: getattr(options, key, None) for key in KEYS}
    if options.batch:
        return _run_batch(library, options, given)
    results = _search(library, given, options)
    hits = _hits(library, results, options.top)
    if options.json:
        print(json.dumps({"results": hits}))
    else:
        for hit in hits:
            show(f"{hit['score']:.3f}", hit["path"])
    if results.searched < results.total:
        _tell_unsearched(results)
    elif not hits:
        tell("No photo matches." + (" --top N shows the nearest." if len(results.ids) else ""))
    return None


def _run_batch(library: Library, options: Namespace, given: dict[str, Any]) -> None:
    """The options on the command line are the defaults for every line."""
    has_told = False
    for number, line in enumerate(_lines(options.batch), 1):
        if not line.strip():
            continue
        answer: dict[str, Any]
        try:
            if len(line) > LONGEST_LINE:
                raise UserError(f"A line of a batch can have at most {LONGEST_LINE:,} characters.")
            fields = given | fields_from_json(line)
            of_line = _with_own_listing(options, fields.pop("top", None), fields.pop("sort", None))
            results = _search(library, fields, of_line)
            answer = {"results": _hits(library, results, of_line.top)}
            if results.searched < results.total and not has_told:
                _tell_unsearched(results)
                has_told = True
        except UserError as error:
            answer = {"results": [], "error": f"Line {number}: {error}"}
        print(json.dumps(answer), flush=True)


def _with_own_listing(options: Namespace, top: object, sort: object) -> Namespace:
    if top is not None and (type(top) is not int or top < 1):
        raise UserError("'top' must be a whole number from 1 up.")
    if sort is not None and sort not in get_args(Order):
        raise UserError("'sort' must be best, newest or oldest.")
    return Namespace(**vars(options) | {"top": top or options.top, "sort": sort or options.sort})


def _lines(name: str) -> Iterator[str]:
    """Of a line that is too long, only enough to show that it is."""
    source = sys.stdin.fileno() if name == "-" else name
    try:
        with open(source, encoding="utf-8-sig", errors="surrogateescape", closefd=name != "-") as file:
            while line := file.readline(LONGEST_LINE + 1):
                rest = line
                while len(rest) > LONGEST_LINE and not rest.endswith("\n"):
                    rest = file.readline(LONGEST_LINE + 1)
                yield line
    except OSError as error:
        raise UserError(f"Cannot read {name}: {error.strerror}.") from error


def _tell_unsearched(results: Results) -> None:
    tell(f"Searched {results.searched:,} of {counted(results.total, 'photo')}; the rest await indexing.")


def _search(library: Library, fields: dict[str, Any], options: Namespace) -> Results:
    query = query_from_fields(fields)
    if replace(query, fit=False, shape="") == Query():
        raise UserError("Say what to look for: a layout, an example, words, a keyword or a filter.")
    results = library.search(query, options.engine, options.sort)
    index = "ssrdesk --samples index" if options.samples else "ssrdesk index"
    if not library.folders():
        how = index if options.samples else f"{index} FOLDER"
        raise UserError(f"The library is empty. Add photos with: {how}")
    if results.total and not results.searched:
        raise UserError(f"No photo is indexed for this search yet. Run: {index} --engine {options.engine}")
    return results


def _hits(library: Library, results: Results, top: int | None) -> list[dict[str, Any]]:
    ids = results.ids[: top or results.matches].tolist()
    paths = library.paths(ids)
    scored = zip(ids, results.scores[: len(ids)].tolist(), strict=True)
    return [{"path": paths[each], "score": round(score, 6)} for each, score in scored if each in paths]
