import numpy as np
import pytest

from benchmarks.papers import measures, wang_song_zhang
from benchmarks.suites import Case, Ranking

HITS = np.array([1, 0, 1, 0, 0, 1], bool)


def test_precisions():
    assert measures.precision_at(HITS, 4) == 0.5
    assert measures.average_precision(HITS) == pytest.approx((1 + 2 / 3 + 3 / 6) / 3)
    assert measures.precision_by_recall(HITS)[[0, 9, 19]] == pytest.approx([1, 2 / 3, 1 / 2])


def test_thirtieths_of_a_list():
    recalls, precisions = measures.thirtieths(np.arange(60) < 10, relevant=20)
    assert recalls[[0, 4, 29]] == pytest.approx([0.1, 0.5, 0.5])
    assert precisions[[0, 9, 29]] == pytest.approx([1, 0.5, 1 / 6])
    assert not measures.thirtieths(HITS[:0], relevant=20).any()


def test_a_gain_that_every_query_has_leaves_no_doubt():
    theirs = np.array([0.1, 0.2, 0.6])
    assert measures.gain(1.5 * theirs, theirs) == "+50% (+50% to +50%)"


def test_the_query_set_is_the_twentieth_that_finds_most():
    relevant = [f"sky{number}" for number in range(40)]
    rankings = {name: Ranking(relevant[:found], None, 0) for found, name in enumerate(relevant)}
    case = Case("sky", None, frozenset(relevant), frozenset())
    assert wang_song_zhang.query_set(case, rankings) == ["sky39", "sky38"]


def test_an_example_is_placed_by_its_distance_to_the_other_examples():
    from_a, from_b = (
        Ranking(["x", "b", "y"], [0.6, 0.5, 0.1], 0),
        Ranking(["y", "a", "x"], [0.9, 0.4, 0.2], 0),
    )
    assert wang_song_zhang.nearest_first([from_a, from_b]) == ["y", "x", "b", "a"]
