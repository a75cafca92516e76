from hypothesis import strategies as st

from ssrdesk.query.model import Box, Term
from ssrdesk.query.subject import TYPED
from ssrdesk.query.vocabulary import BUILT_IN

_edges = st.lists(st.integers(0, 1000), min_size=2, max_size=2, unique=True).map(sorted)
boxes = st.one_of(
    st.builds(lambda x, y: Box(x[0] / 1000, y[0] / 1000, x[1] / 1000, y[1] / 1000), _edges, _edges),
    st.builds(Box.cell, st.integers(0, 2), st.integers(0, 2)),
)
_names = st.sampled_from([icon.name for icon in BUILT_IN] + ["Rex", "Großmutter's van", "犬"])
_texts = (
    st.text(st.characters(codec="utf-8", exclude_characters="\0"), min_size=1, max_size=12)
    .map(lambda text: " ".join(text.split()))
    .filter(bool)
)
terms = st.one_of(
    st.builds(Term, _names, boxes, st.booleans()),
    st.builds(Term, _texts, boxes, st.booleans(), st.just(TYPED)),
)
layouts = st.lists(st.lists(terms, min_size=1, max_size=4).map(tuple), min_size=1, max_size=3).map(tuple)
