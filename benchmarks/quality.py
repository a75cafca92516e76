"""Scores every search suite and rewrites the table in docs/quality.md:  python -m benchmarks.quality SHARED"""

import argparse
import json
import re
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from ssrdesk.library import Library, Mark
from ssrdesk.query.expression import parse_place
from ssrdesk.query.json_form import query_from_fields

ROOT = Path(__file__).parents[1]


class Run(NamedTuple):
    suite: str
    words: bool
    precision: float | None  # the targets
    average_precision: float | None


RUNS = [
    Run("layout-scenes", False, 0.93, 0.90),
    Run("layout-objects", False, 0.78, 0.82),
    Run("absence-scenes", False, None, 0.95),
    Run("icons-everyday", False, 0.88, None),
    Run("icons-stock", False, 0.82, None),
    Run("keywords-stock", False, 0.85, None),
    Run("taught-objects", False, None, 0.92),
    Run("examples-everyday", False, None, 0.53),
    Run("examples-stock", False, None, 0.52),
    Run("examples-everyday", True, None, 0.60),
    Run("examples-stock", True, None, 0.60),
    Run("words-everyday", True, 0.73, 0.82),
    Run("typed-objects", True, None, 0.90),
]


def judge(library: Library, photos: Path, case: dict[str, Any]) -> tuple[float, float, float | None, float]:
    """P@20, average precision, and the precision (if anything matched) and recall of the matches."""
    if "teach" in case:
        name, *boxes = case["teach"]
        library.teach(
            name, [Mark(photos / box.split("@")[0], parse_place(box.split("@")[1])) for box in boxes]
        )
    like = [str(photos / name) for name in case["query"].get("like", [])]
    results = library.search(query_from_fields(case["query"] | {"like": like}))
    relevant, unjudged = set(case["relevant"]), set(case["unjudged"])
    names = [photo.path.name for photo in library.photos(results.ids)]
    hits = [name in relevant for name in names if name not in unjudged]
    matched = [name in relevant for name in names[: results.matches] if name not in unjudged]
    ranks = [rank for rank, hit in enumerate(hits, 1) if hit]
    average = sum(found / rank for found, rank in enumerate(ranks, 1)) / len(relevant)
    return (
        mean(hits[: min(20, len(relevant))]),
        average,
        mean(matched) if matched else None,
        sum(matched) / len(relevant),
    )


def table_row(run: Run, shared: Path, work: Path) -> str:
    suite = json.loads((shared / f"suites/{run.suite}.json").read_text())
    photos = (shared / "data/test" / suite["photos"]).resolve()
    with Library(work / suite["photos"]) as library:
        library.add_folder(photos)
        library.set_words(run.words)
        if error := library.indexer().run().model_error:
            raise SystemExit(error)
        scores = zip(*(judge(library, photos, case) for case in suite["cases"]), strict=True)
        precision, average, *cut = (mean(value for value in values if value is not None) for values in scores)
    pairs = [("P@20", precision, run.precision), ("mAP", average, run.average_precision)]
    targets = [
        f"{name} {target:.2f}{'' if got >= target else ' **missed**'}"
        for name, got, target in pairs
        if target
    ]
    name = run.suite + (", words on" if run.words and run.suite.startswith("examples") else "")
    return (
        f"| {name} | {precision:.3f} | {average:.3f} | {', '.join(targets)} | {cut[0]:.2f} | {cut[1]:.2f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.quality", description=__doc__)
    parser.add_argument("shared", type=Path, help="holds suites/ and data/test/")
    parser.add_argument("--work", type=Path, default=ROOT / "build/quality", help="keeps the libraries")
    options = parser.parse_args()
    rows = ["| Suite | P@20 | mAP | Target | Cut precision | Cut recall |", "|---|---|---|---|---|---|"]
    for run in RUNS:
        rows.append(table_row(run, options.shared, options.work))
        print(rows[-1], flush=True)
    page = ROOT / "docs/quality.md"
    table = "\n".join(rows) + "\n"
    page.write_text(
        re.sub(r"\| Suite \| P@20.*\n(\|.*\n)*", table, page.read_text("utf-8"), count=1), "utf-8"
    )


if __name__ == "__main__":
    main()
