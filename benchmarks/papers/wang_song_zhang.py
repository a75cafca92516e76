"""Wang, Song and Zhang's experiment (section 5): keywords against the best examples of each category."""

from collections.abc import Mapping
from math import ceil
from typing import NamedTuple

import numpy as np

from benchmarks.papers import measures
from benchmarks.papers.report import Curves, table
from benchmarks.suites import Case, Ranking, Suite
from ssrdesk.arrays import Array
from ssrdesk.query.model import Query

BY_KEYWORD, BY_EXAMPLE = ("context", "dino"), ("keyblock", "histogram", "coherence")
TOP, QUERY_SET_SHARE = 100, 0.05


class Outcome(NamedTuple):
    """Of one engine on one category."""

    retrieved: Array  # the hits of the paper's RETRIEVELIST
    ranking: Array  # the hits of all the photos
    unselected: float  # precision at 20 with no help from the judgements


def compare(suite: Suite) -> tuple[list[str], dict[str, Curves]]:
    """The tables, and the curves of each category."""
    outcomes = {engine: _by_keyword(suite, engine) for engine in BY_KEYWORD}
    outcomes |= {engine: _by_example(suite, engine) for engine in BY_EXAMPLE}
    curves: dict[str, Curves] = {
        case.name: {
            engine: measures.thirtieths(each[position].retrieved, len(case.relevant))
            for engine, each in outcomes.items()
        }
        for position, case in enumerate(suite.cases)
    }
    return [_summary(suite, outcomes, average(curves)), _categories(suite, outcomes)], curves


def average(curves: Mapping[str, Curves]) -> Curves:
    """Figure 4."""
    return {e: np.mean([each[e] for each in curves.values()], axis=0) for e in BY_KEYWORD + BY_EXAMPLE}


def query_set(case: Case, rankings: Mapping[str, Ranking]) -> list[str]:
    """The 5% of the relevant photos that, as examples, bring the most others into their top 100."""
    ordered = sorted(case.relevant, key=lambda name: (-case.hits(rankings[name].names[:TOP]).sum(), name))
    return ordered[: ceil(QUERY_SET_SHARE * len(ordered))]


def nearest_first(rankings: list[Ranking]) -> list[str]:
    """By the shortest distance to QUERYSET − {I}. No ranking holds its own example."""
    scored = sorted((-score, name) for each in rankings for name, score in zip(*each[:2], strict=True))
    return list(dict.fromkeys(name for _, name in scored))


def _by_keyword(suite: Suite, engine: str) -> list[Outcome]:
    suite.index(engine)

    def outcome(case: Case) -> Outcome:
        names, _, matches = suite.search(case.query, engine)
        hits = case.hits(names)
        return Outcome(case.hits(names[:matches]), hits, measures.precision_at(hits, 20))

    return [outcome(case) for case in suite.cases]


def _by_example(suite: Suite, engine: str) -> list[Outcome]:
    suite.index(engine)
    examples = frozenset[str]().union(*(case.relevant for case in suite.cases))
    rankings = {name: suite.search(Query(like=(suite.folder / name,)), engine) for name in examples}

    def outcome(case: Case) -> Outcome:
        hits = case.hits(nearest_first([rankings[name] for name in query_set(case, rankings)]))
        alone = [measures.precision_at(case.hits(rankings[name].names), 20) for name in case.relevant]
        return Outcome(hits[: len(case.relevant)], hits, float(np.mean(alone)))

    return [outcome(case) for case in suite.cases]


def _at_equal_depth(suite: Suite, outcomes: list[Outcome]) -> Array:
    """For each category, the mean precision of the 30 steps when as many are retrieved as are relevant."""
    counts = [len(case.relevant) for case in suite.cases]
    steps = [measures.thirtieths(o.ranking[:n], n) for o, n in zip(outcomes, counts, strict=True)]
    return np.mean(steps, axis=2)[:, 1]


def _summary(suite: Suite, outcomes: Mapping[str, list[Outcome]], curves: Curves) -> str:
    ours = _at_equal_depth(suite, outcomes["context"])
    rows = []
    for engine, each in outcomes.items():
        (recalls, precisions), level = curves[engine], _at_equal_depth(suite, each)
        gain = measures.gain(ours, level) if engine in BY_EXAMPLE else ""
        unselected = np.mean([outcome.unselected for outcome in each])
        rows.append([engine, precisions.mean(), recalls[-1], level.mean(), gain, unselected])
    header = ["Engine", "Mean precision", "Final recall", "Mean precision at equal depth"]
    header += ["Gain of context there (95% interval)", "P@20 with no choice of examples"]
    return table(f"Keywords on {suite.name} ({len(suite.cases)} categories)", header, rows)


def _categories(suite: Suite, outcomes: Mapping[str, list[Outcome]]) -> str:
    columns = [
        [case.name for case in suite.cases],
        [len(case.relevant) for case in suite.cases],
        [len(outcome.retrieved) for outcome in outcomes["context"]],
        *(_at_equal_depth(suite, each).tolist() for each in outcomes.values()),
    ]
    header = ["Category", "Relevant", "Matched by context", *outcomes]
    return table("Mean precision at equal depth, by category", header, zip(*columns, strict=True))
