"""Scores every suite and rewrites the tables in docs/quality.md:  python -m benchmarks.quality SHARED"""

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
    words: bool = False


RUNS = [
    Run("layout-scenes"),
    Run("layout-objects"),
    Run("absence-scenes"),
    Run("icons-everyday"),
    Run("icons-stock"),
    Run("keywords-stock"),
    Run("taught-objects"),
    Run("examples-everyday"),
    Run("examples-stock"),
    Run("examples-everyday", words=True),
    Run("examples-stock", words=True),
    Run("words-everyday", words=True),
    Run("typed-objects", words=True),
    Run("counts"),
    Run("nobody"),
]
FROM_MEMORY = [Run("recall-icons"), Run("recall-colours"), Run("recall-words", words=True)]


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
    name = run.suite + (", words on" if run.words and run.suite.startswith("examples") else "")
    return [name, f"{precision:.3f}", f"{average:.3f}", *(f"{each:.2f}" for each in cut)]


def recall_row(run: Run, shared: Path, work: Path) -> list[str]:
    with closing(Suite(run.suite, shared, work)) as suite:
        suite.index(DEFAULT_ENGINE, run.words)
        rankings = [suite.search(case.query, DEFAULT_ENGINE) for case in suite.cases]
    ranks = np.array(
        [case.hits(each.names).argmax() for case, each in zip(suite.cases, rankings, strict=True)]
    )
    matches = np.array([each.matches for each in rankings])
    shares = (np.mean(ranks < depth) for depth in (1, 10, matches))
    return [run.suite, *(f"{share:.3f}" for share in shares), f"{np.median(matches):.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.quality", description=__doc__)
    parser.add_argument("shared", type=Path, help="holds suites/ and data/test/")
    parser.add_argument("--work", type=Path, default=ROOT / "build/quality", help="keeps the libraries")
    options = parser.parse_args()
    replace_table(
        ROOT / "docs/quality.md",
        ["Drawings", "First", "In the first ten", "Above the divider", "Matches, median"],
        (recall_row(run, options.shared, options.work) for run in FROM_MEMORY),
    )
    header = ["Suite", "P@20", "mAP", "Cut precision", "Cut recall"]
    replace_table(
        ROOT / "docs/quality.md", header, (table_row(run, options.shared, options.work) for run in RUNS)
    )


if __name__ == "__main__":
    main()
