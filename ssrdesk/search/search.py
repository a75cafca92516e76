import time
from dataclasses import dataclass

import numpy as np

from ssrdesk.engines.protocol import Engine
from ssrdesk.engines.sources import Sources
from ssrdesk.query import fuzzy
from ssrdesk.query.model import Query, Term
from ssrdesk.query.vocabulary import Vocabulary
from ssrdesk.search.filters import passing
from ssrdesk.search.ranking import Order, Results, rank
from ssrdesk.search.scoring import Scorer
from ssrdesk.store.store import Store


@dataclass(frozen=True)
class Reason:
    """How true one part of a query is of one photo."""

    label: str
    truth: float  # after NOT; NaN if the photo is not indexed yet
    term: Term | None = None
    conjunct: int | None = None


class Search:
    """One query on the library as it is now."""

    def __init__(self, store: Store, engine: Engine, vocabulary: Vocabulary, query: Query) -> None:
        query.check_limits()
        self._started = time.perf_counter()
        self._store, self._engine, self._query = store, engine, query
        self._sources = Sources(store)
        self._scorer = Scorer(engine, self._sources, vocabulary, store.catalog)

    def results(self, order: Order) -> Results:
        query, listing = self._query, self._sources.listing
        scores = self._scorer.score(query)
        wanted = passing(query.filters, listing, self._store.catalog)
        searched = wanted & ~np.isnan(scores)
        examples = [photo.id for path in query.like + query.unlike if (photo := self._sources.photo_at(path))]
        shown = np.flatnonzero(searched & ~np.isin(listing.ids, examples))
        ranked, matches = rank(scores[shown], self._engine.match, order)
        return Results(
            listing.ids[shown[ranked]],
            scores[shown[ranked]],
            matches,
            searched=int(np.count_nonzero(searched)),
            total=int(np.count_nonzero(wanted)),
            milliseconds=1000 * (time.perf_counter() - self._started),
        )

    def reasons(self, photo_id: int) -> list[Reason]:
        reasons = []
        for place in np.flatnonzero(self._sources.listing.ids == photo_id):
            for number, conjunct in enumerate(self._query.layout):
                for term in conjunct:
                    truth = float(fuzzy.literal_truth(term, self._scorer.term_truth)[place])
                    label = "not " * term.negated + (f"“{term.icon}”" if term.typed else term.icon)
                    reasons.append(Reason(label, truth, term, number))
            reasons += [
                Reason(label, float(of[place])) for label, of in self._scorer.other_parts(self._query)
            ]
        return reasons
