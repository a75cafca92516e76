"""The test collections as libraries, and their judged queries."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.library import Library, Mark
from ssrdesk.query.expression import parse_box
from ssrdesk.query.json_form import query_from_fields
from ssrdesk.query.model import Query


class Ranking(NamedTuple):
    names: list[str]  # of the files, best first
    scores: Array
    matches: int


@dataclass(frozen=True)
class Case:
    name: str
    query: Query
    relevant: frozenset[str]
    unjudged: frozenset[str]
    lesson: tuple[str, list[Mark]] | None = None  # an icon to teach first

    def hits(self, names: list[str]) -> Array:
        """Whether each of the judged photos among these is relevant."""
        return np.array([name in self.relevant for name in names if name not in self.unjudged], bool)


class Suite:
    def __init__(self, name: str, shared: Path, work: Path) -> None:
        definition = json.loads((shared / "suites" / f"{name}.json").read_text("utf-8"))
        self.name = name
        self.folder = (shared / "data/test" / definition["photos"]).resolve()
        self.cases = [self._case(case) for case in definition["cases"]]
        self._library = Library(work / definition["photos"])
        self._library.add_folder(self.folder)
        self._names: dict[int, str] = {}

    def close(self) -> None:
        self._library.close()

    def index(self, engine: str, words: bool = False) -> None:
        self._library.set_words(words)
        if error := self._library.indexer(engine=engine).run().model_error:
            raise SystemExit(str(error))
        self._names = {photo.id: photo.path.name for photo in self._library.photos()}
        for name, marks in filter(None, (case.lesson for case in self.cases)):
            self._library.teach(name, marks, engine)

    def search(self, query: Query, engine: str) -> Ranking:
        results = self._library.search(query, engine)
        return Ranking([self._names[each] for each in results.ids.tolist()], results.scores, results.matches)

    def _case(self, case: dict[str, Any]) -> Case:
        like = [str(self.folder / name) for name in case["query"].get("like", [])]
        query = query_from_fields(case["query"] | {"like": like})
        name, *boxes = case.get("teach", [None])
        marks = [
            Mark(self.folder / photo, parse_box(box)) for photo, box in (each.split("@") for each in boxes)
        ]
        judged = frozenset(case["relevant"]), frozenset(case["unjudged"])
        return Case(case["id"], query, *judged, name and (name, marks))
