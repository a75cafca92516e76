import time
from dataclasses import dataclass

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.protocol import Engine
from ssrdesk.engines.sources import Sources
from ssrdesk.query import fuzzy
from ssrdesk.query.model import Query, Term
from ssrdesk.query.vocabulary import Vocabulary
from ssrdesk.search.duplicates import duplicate_labels
from ssrdesk.search.filters import passing
from ssrdesk.search.ranking import Order, Results, rank
from ssrdesk.search.scoring import Kind, Scorer
from ssrdesk.store.store import Store


@dataclass(frozen=True)
class Reason:
    """How true one part of a query is of one photo."""

    kind: Kind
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
        searched = ~np.isnan(scores)
        if query.filters.category:
            presence = self._scorer.term_truth(Term(query.filters.category))
            wanted &= ~(presence < self._engine.match)  # a photo that awaits indexing may yet have it
            searched &= ~np.isnan(presence)
        if len(failed := self._store.catalog.failed_ids()):  # those await nothing
            wanted &= searched | ~np.isin(listing.ids, failed)
        searched &= wanted
        examples = [photo.id for path in query.like + query.unlike if (photo := self._sources.photo_at(path))]
        shown = np.flatnonzero(searched & ~np.isin(listing.ids, examples, kind="sort"))
        collapsed: dict[int, int] = {}
        if query.filters.collapse:
            shown, collapsed = self._collapse(shown, scores)
        ranked, matches = rank(scores[shown], self._engine.cut(query), order)
        shown = shown[ranked]
        return Results(
            listing.ids[shown],
            scores[shown],
            matches,
            searched=int(np.count_nonzero(searched)),
            total=int(np.count_nonzero(wanted)),
            milliseconds=1000 * (time.perf_counter() - self._started),
            taken=listing.taken[shown].view("datetime64[s]"),
            collapsed=collapsed,
        )

    def reasons(self, photo_id: int) -> list[Reason]:
        reasons = []
        for place in np.flatnonzero(self._sources.listing.ids == photo_id):
            for number, conjunct in enumerate(self._query.layout):
                for term in conjunct:
                    truth = float(fuzzy.literal_truth(term, self._scorer.term_truth)[place])
                    label = "not " * term.negated + (f"“{term.icon}”" if term.typed else term.icon)
                    reasons.append(Reason("term", label, truth, term, number))
            reasons += [
                Reason(kind, label, float(of[place]))
                for kind, label, of in self._scorer.other_parts(self._query)
            ]
        return reasons

    def _collapse(self, shown: Array, scores: Array) -> tuple[Array, dict[int, int]]:
        """Keeps the best of each group."""
        ids = self._sources.listing.ids
        best_first = shown[rank(scores[shown], 0, "best")[0]]
        labels = duplicate_labels(self._store, self._sources)[0][best_first]
        _, firsts, sizes = np.unique(labels, return_index=True, return_counts=True)
        kept = best_first[firsts]
        others = zip(ids[kept[sizes > 1]].tolist(), (sizes[sizes > 1] - 1).tolist(), strict=True)
        return np.sort(kept), dict(others)
