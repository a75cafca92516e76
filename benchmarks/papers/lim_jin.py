"""Lim and Jin's experiments: query by multiple examples (section 5.2) and by spatial icons (5.3)."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from benchmarks.papers import measures
from benchmarks.papers.report import Curves, table
from benchmarks.suites import Suite
from ssrdesk.arrays import Array
from ssrdesk.errors import UserError

Hits = dict[str, list[Array]]  # by engine, then by query


def qbme(suite: Suite) -> tuple[str, Curves]:
    """Table 4."""
    hits, depths = _hits(suite, ("cto", "ssr-svm", "dino")), (20, 30, 50, 100)
    by_engine = {engine: _precisions(each, depths) for engine, each in hits.items()}
    rows = [
        [name, cto.mean(), ssr.mean(), measures.gain(ssr, cto), dino.mean()]
        for name, cto, ssr, dino in zip(_names(depths), *by_engine.values(), strict=True)
    ]
    header = ["Precision", "cto", "ssr-svm", "Gain (95% interval)", "dino"]
    return table(_title("QBME", suite, hits), header, rows), _curves(hits)


def qbsi(suite: Suite) -> tuple[str, Curves]:
    """Table 5's averages."""
    hits, depths = _hits(suite, ("ssr-svm", "dino")), (20, 30)
    means = [_precisions(each, depths).mean(axis=1) for each in hits.values()]
    rows = zip(_names(depths), *means, strict=True)
    return table(_title("QBSI", suite, hits), ["Precision", *hits], rows), _curves(hits)


def _hits(suite: Suite, engines: Sequence[str]) -> Hits:
    """For the queries that none of the engines refuses."""
    for engine in engines:
        suite.index(engine)
    answered = []
    for case in suite.cases:
        with suppress(UserError):
            answered.append([case.hits(suite.search(case.query, engine).names) for engine in engines])
    return {engine: [each[position] for each in answered] for position, engine in enumerate(engines)}


def _precisions(queries: list[Array], depths: Sequence[int]) -> Array:
    """(depths + 1, queries): at each depth, then overall."""
    at_depths = [[measures.precision_at(hits, depth) for hits in queries] for depth in depths]
    return np.array([*at_depths, [measures.average_precision(hits) for hits in queries]])


def _names(depths: Sequence[int]) -> list[str]:
    return [*(f"At {depth}" for depth in depths), "Overall"]


def _title(experiment: str, suite: Suite, hits: Hits) -> str:
    return f"{experiment} on {suite.name} ({len(hits['dino'])} of {len(suite.cases)} queries)"


def _curves(hits: Hits) -> Curves:
    return {
        engine: np.stack([measures.RECALLS, np.mean([measures.precision_by_recall(h) for h in each], axis=0)])
        for engine, each in hits.items()
    }
