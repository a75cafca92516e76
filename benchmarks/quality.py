"""Scores every suite and rewrites the table in docs/quality.md:  python -m benchmarks.quality SHARED"""

import argparse
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.page import ROOT, replace_table
from benchmarks.suites import Case, Ranking, Suite
from ssrdesk.engines.registry import DEFAULT_ENGINE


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


def judge(ranking: Ranking, case: Case) -> tuple[float, float, float, float]:
    """P@20, average precision, and the precision (NaN if nothing matched) and recall of the matches."""
    hits, matched = case.hits(ranking.names), case.hits(ranking.names[: ranking.matches])
    average = (np.arange(1, hits.sum() + 1) / (np.flatnonzero(hits) + 1)).sum() / len(case.relevant)
    cut = matched.mean() if len(matched) else np.nan, matched.sum() / len(case.relevant)
    return hits[: min(20, len(case.relevant))].mean(), average, *cut


def table_row(run: Run, shared: Path, work: Path) -> list[str]:
    with closing(Suite(run.suite, shared, work)) as suite:
        suite.index(DEFAULT_ENGINE, run.words)
        scores = [judge(suite.search(case.query, DEFAULT_ENGINE), case) for case in suite.cases]
    precision, average, *cut = np.nanmean(scores, axis=0)
    pairs = [("P@20", precision, run.precision), ("mAP", average, run.average_precision)]
    targets = [
        f"{name} {target:.2f}{'' if got >= target else ' **missed**'}"
        for name, got, target in pairs
        if target
    ]
    name = run.suite + (", words on" if run.words and run.suite.startswith("examples") else "")
    return [name, f"{precision:.3f}", f"{average:.3f}", ", ".join(targets), *(f"{each:.2f}" for each in cut)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.quality", description=__doc__)
    parser.add_argument("shared", type=Path, help="holds suites/ and data/test/")
    parser.add_argument("--work", type=Path, default=ROOT / "build/quality", help="keeps the libraries")
    options = parser.parse_args()
    header = ["Suite", "P@20", "mAP", "Target", "Cut precision", "Cut recall"]
    replace_table(
        ROOT / "docs/quality.md", header, (table_row(run, options.shared, options.work) for run in RUNS)
    )


if __name__ == "__main__":
    main()
