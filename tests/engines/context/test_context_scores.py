from itertools import combinations, permutations, product

import numpy as np
import pytest

from ssrdesk.engines.context import content, retrieval, statistics
from ssrdesk.engines.context.categories import CATEGORIES, UNKNOWN
from ssrdesk.engines.context.regions import INVALID, MOST_REGIONS

TABLE_2 = {(0,): 465, (1,): 327, (2,): 104, (0, 1): 298, (0, 2): 76, (1, 2): 87, (0, 1, 2): 43}
N = np.array([TABLE_2[tuple(sorted(set(each)))] for each in np.ndindex(3, 3, 3)]).reshape(3, 3, 3)
B01, B02, B12, T012 = 298 / 494, 76 / 493, 87 / 344, 43 / 478


def test_probabilities_from_table_1():
    table = np.array([[134, 0, 0, 40], [0, 86, 0, 0], [0, 0, 0, 0]])
    expected = [[0, 1, 0, 0], [134 / 174, 0, 0, 40 / 174], [0] * 4, [0] * 4]
    assert statistics.probabilities(table, np.array([1, 0, 2, INVALID])) == pytest.approx(np.array(expected))


def test_correlation_factors_from_table_2():
    bi, tri = statistics.bi_correlation(N), statistics.tri_correlation(N)
    assert [bi[0, 1], bi[1, 0], bi[0, 2], bi[1, 2]] == pytest.approx([B01, B01, B02, B12])
    assert [tri[each] for each in permutations(range(3))] == pytest.approx([T012] * 6)


def test_context_of_each_set():
    scores = content.context_scores(statistics.bi_correlation(N), statistics.tri_correlation(N))
    assert scores == pytest.approx([0, 0, 0, B01, 0, B02, B12, (B01 + B02 + B12 + 10 * T012) / 13])


def test_position_counts_for_every_category_and_shape_only_for_falls():
    sky, water, falls = (CATEGORIES.index(name) for name in ("sky", "water", "falls_river"))
    means, deviations = np.zeros((12, 6)), np.ones((12, 6))
    means[sky, 1], means[[water, falls], 5] = 1, 1
    found = statistics.compatibility(np.array([[0, 1, 0, 0, 0, -1]]), means, deviations)[0]
    assert found[[sky, water, falls]] == pytest.approx([np.exp(0.5), 1, np.exp(-2 + 0.5)])


def test_weights_rise_for_the_compatible_category_and_fall_for_the_other():
    weights = content.weights(np.array([0.4]), np.array([[3.0, 1]]), np.array([[0.5, 0.5]]))
    assert weights[0] == pytest.approx([0.6, 0.2])


def test_context_overrules_a_slightly_likelier_category():
    terms = np.array([[0.5, 0, 0], [0, 0.2, 0.21], [0, 0, 0]])
    contexts = content.context_scores(statistics.bi_correlation(N), statistics.tri_correlation(N))
    categories, total_score = content.content(terms, terms > 0, contexts)
    assert categories.tolist() == [0, 1, UNKNOWN]
    assert total_score == pytest.approx(0.7 + content.GAMMA * B01)


@pytest.mark.parametrize("seed", range(40))
def test_the_search_equals_brute_force(seed):
    random = np.random.default_rng(seed)
    terms = random.random((seed % 6, 5)) * content.GAMMA / 2
    possible = random.random(terms.shape) < 0.55
    bi, tri = random.random((5, 5)), random.random((5, 5, 5))

    def total_score(labels):
        present = sorted(set(labels) - {UNKNOWN})
        pairs, triples = list(combinations(present, 2)), list(combinations(present, 3))
        context = sum(bi[each] for each in pairs) + 10 * sum(tri[each] for each in triples)
        prob_score = sum(terms[region, label] for region, label in enumerate(labels) if label != UNKNOWN)
        return prob_score + content.GAMMA * context / (len(pairs) + 10 * len(triples) or 1)

    best = max(product(*(np.flatnonzero(row).tolist() or [UNKNOWN] for row in possible)), key=total_score)
    found = content.content(terms, possible, content.context_scores(bi, tri))
    assert tuple(found.categories) == best
    assert found.total_score == pytest.approx(total_score(best))


def test_the_busiest_photo_is_searched_exactly():
    terms = np.random.default_rng(0).random((MOST_REGIONS, 10))
    found = content.content(terms, terms > 0, np.zeros(1024))
    assert found.categories.tolist() == terms.argmax(axis=1).tolist()


def test_an_example_without_content_stands_for_its_likeliest_category():
    evidence = np.arange(10) / 100
    assert np.flatnonzero(retrieval.example_keywords(mask(1, 2, UNKNOWN), evidence)).tolist() == [1, 2]
    assert np.flatnonzero(retrieval.example_keywords(mask(UNKNOWN), evidence)).tolist() == [9]


def mask(*categories):
    return np.isin(np.arange(UNKNOWN + 1), categories)


def test_photos_with_all_the_categories_come_first_and_unknown_costs():
    photos = retrieval.Annotations(
        contains=np.stack([mask(0), mask(0), mask(0, 1, UNKNOWN), mask(0, 1), mask(0, 1, 2)]),
        total_scores=np.array([1, 0.9, 0.55, 0.5, 0.6]),
        evidence=np.pad([[0.9, 0], [0.8, 0.05], [0.3, 0.2], [0.3, 0.2], [0.2, 0.2]], ((0, 0), (0, 8))),
    )
    truth = retrieval.truth(photos, mask(0, 1)[:-1], mask()[:-1])
    assert np.argsort(-truth).tolist() == [4, 3, 2, 1, 0]
    assert (truth >= retrieval.CUT).tolist() == [False, False, True, True, True]
    assert retrieval.truth(photos, mask(0, 1)[:-1], mask(2)[:-1])[4] < retrieval.CUT
