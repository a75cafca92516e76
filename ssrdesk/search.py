"""From a Query to ranked photo ids."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.protocol import Engine
from ssrdesk.engines.sources import StoreSources
from ssrdesk.errors import UserError
from ssrdesk.query import fuzzy
from ssrdesk.query.model import WHOLE, Box, Filters, Query, Term
from ssrdesk.query.vocabulary import BUILT_IN, KEYWORDS, Icon
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.records import Listing, to_seconds
from ssrdesk.store.store import Store

MATCH = 0.5


@dataclass(frozen=True, eq=False)
class Results:
    ids: Array  # every photo that was searched, best first, but for the examples
    scores: Array
    matches: int  # the first so many match; the rest are weaker
    searched: int  # fewer than `total` until indexing has reached them all
    total: int
    milliseconds: float


class Searcher:
    def __init__(self, store: Store) -> None:
        self._store = store
        # While one rectangle is dragged, the others are not scored again.
        self._icon_truth = lru_cache(maxsize=32)(self._score_icon)

    def search(self, query: Query, engine: Engine) -> Results:
        started = time.perf_counter()
        query.check_limits()
        sources = StoreSources(self._store)
        listing = sources.listing
        scores = np.ones(len(listing.ids), np.float32)
        if query.ranks:
            scores = fuzzy.all_of(self._truths(query, engine, sources))
        wanted = self._passing(query.filters, listing)
        searched = wanted & ~np.isnan(scores)
        examples = [photo.id for path in query.like + query.unlike if (photo := sources.photo_at(path))]
        shown = np.flatnonzero(searched & ~np.isin(listing.ids, examples))
        shown = shown[_best_first(scores[shown])]
        return Results(
            listing.ids[shown],
            scores[shown],
            matches=int(np.count_nonzero(scores[shown] >= MATCH)),
            searched=int(np.count_nonzero(searched)),
            total=int(np.count_nonzero(wanted)),
            milliseconds=1000 * (time.perf_counter() - started),
        )

    def _truths(self, query: Query, engine: Engine, sources: StoreSources) -> Iterator[Array]:
        """One for each part of the query, over the whole listing; NaN where indexing has not reached."""
        indexed = sources.indexed(engine)

        def term_truth(term: Term) -> Array:
            if term.typed:
                raise UserError(f'Typed icons such as "{term.icon}" are not available.')
            return self._icon_truth(engine, BUILT_IN.find(term.icon), term.box, indexed)

        if query.terms:
            yield fuzzy.layout_truth(query.layout, term_truth)
        for keyword in query.keywords:
            yield fuzzy.any_of(term_truth(Term(icon, WHOLE)) for icon in _keyword_icons(keyword))
        if query.like or query.unlike:
            yield indexed.spread(engine.example_truth(query, sources) if len(indexed) else np.empty(0))
        if query.words.strip():
            raise UserError("Search by words is not available.")

    def _score_icon(self, engine: Engine, icon: Icon, box: Box, indexed: Indexed) -> Array:
        return indexed.spread(engine.icon_truth(icon, box, indexed))

    def _passing(self, filters: Filters, listing: Listing) -> Array:
        passing = np.ones(len(listing.ids), bool)
        if filters.since:
            passing &= listing.taken >= to_seconds(datetime.combine(filters.since, datetime.min.time()))
        if filters.until:
            passing &= listing.taken <= to_seconds(datetime.combine(filters.until, datetime.max.time()))
        if filters.folder:
            passing &= np.isin(
                listing.ids, self._store.catalog.ids_under(filters.folder.expanduser().resolve())
            )
        if filters.rating:
            passing &= np.isin(listing.ids, self._store.catalog.ids_rated(filters.rating))
        return passing


def _keyword_icons(keyword: str) -> list[str]:
    if icons := KEYWORDS.get(keyword.strip().lower()):
        return icons
    raise UserError(f"This engine has no keyword {keyword!r}. It has: {', '.join(KEYWORDS)}.")


def _best_first(scores: Array) -> Array:
    """Equal scores keep their order. NumPy's stable sort is a fast radix sort only for 16 bits, so a
    score's bits, which order as it does, are sorted in two halves."""
    bits = ~np.abs(scores, dtype=np.float32).view(np.uint32)
    order = np.argsort(bits.astype(np.uint16), kind="stable")
    return order[np.argsort((bits[order] >> 16).astype(np.uint16), kind="stable")]
