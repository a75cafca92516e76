import zlib
from dataclasses import replace

import numpy as np
from hypothesis import given
from numpy.testing import assert_allclose

from ssrdesk.query import fuzzy
from ssrdesk.query.model import Term
from tests.query.strategies import layouts, terms


def truth(term):
    return np.random.default_rng(zlib.crc32(repr(term).encode())).random(20)


def score(*conjuncts):
    return fuzzy.layout_truth(conjuncts, truth)


def negate(term):
    return replace(term, negated=not term.negated)


def test_equations_10_to_13_on_a_worked_case():
    values = {"a": np.array([0.9, 0.2]), "b": np.array([0.3, 0.9]), "c": np.array([0.5, 0.15])}
    layout = ((Term("a"), Term("b", negated=True)), (Term("c"),))
    assert_allclose(fuzzy.layout_truth(layout, lambda term: values[term.icon]), [0.7, 0.15])


@given(terms, terms)
def test_de_morgan(a, b):
    assert_allclose(1 - score((a, b)), score((negate(a),), (negate(b),)))
    assert_allclose(1 - score((a,), (b,)), score((negate(a), negate(b))))


@given(terms, terms, terms)
def test_and_distributes_over_or(a, b, c):
    assert_allclose(fuzzy.all_of([score((a,)), score((b,), (c,))]), score((a, b), (a, c)))


@given(terms, terms)
def test_absorption(a, b):
    assert_allclose(score((a,), (a, b)), score((a,)))


@given(layouts)
def test_order_repeats_and_empty_conjuncts_do_not_matter(layout):
    shuffled = [conjunct[::-1] * 2 for conjunct in layout[::-1]]
    assert_allclose(score(*shuffled, (), *shuffled), score(*layout))


@given(layouts, terms)
def test_and_never_raises_a_score_and_or_never_lowers_one(layout, term):
    assert (score(*((*conjunct, term) for conjunct in layout)) <= score(*layout)).all()
    assert (score(*layout, (term,)) >= score(*layout)).all()
