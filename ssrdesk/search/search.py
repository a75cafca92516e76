import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.protocol import Engine
from ssrdesk.errors import UserError
from ssrdesk.organise.any_picture import AnyPicture
from ssrdesk.query import fuzzy
from ssrdesk.query.model import Box, Conjunct, Query, Term
from ssrdesk.query.subject import Subject
from ssrdesk.search.duplicates import duplicate_labels
from ssrdesk.search.examples import examples_truth
from ssrdesk.search.filters import apply_filters
from ssrdesk.search.plain_words import in_plain_words
from ssrdesk.search.ranking import Order, Results, rank
from ssrdesk.search.scoring import Scorer
from ssrdesk.search.sketch import Sketch
from ssrdesk.search.snapshot import Snapshot
from ssrdesk.search.subjects.registry import SUBJECT_KINDS, vocabulary_of
from ssrdesk.search.words import words_truth
from ssrdesk.store.store import Store

PartKind = Literal["term", "examples", "words", "keywords"]


@dataclass(frozen=True)
class Reason:
    """How true one part of a query is of one photo."""

    kind: PartKind
    label: str
    truth: float  # after NOT; NaN if the photo is not indexed yet
    threshold: float  # from which, for this engine and query, the part holds
    term: Term | None = None
    conjunct: int | None = None
    text: str = ""  # in plain words: "no dog here"
    found: Box | None = None  # the thing that was taken for a sketched box
    drawing_truth: float = float("nan")  # of the term's whole conjunct, which a sketch does not take by `min`

    @property
    def holds(self) -> bool:
        return bool(np.float32(self.truth) >= np.float32(self.threshold))


class Search:
    """One query on the library as it is now."""

    def __init__(self, store: Store, engine: Engine, query: Query) -> None:
        vocabulary = vocabulary_of(store)
        query = vocabulary.spelled_out(query)
        query.check_limits()
        self._started = time.perf_counter()
        self._engine, self._query, self._snapshot = engine, query, Snapshot(store)
        self._scorer = Scorer(engine, self._snapshot, vocabulary, SUBJECT_KINDS)
        self._examples = [AnyPicture(store, path) for path in query.like + query.unlike]

    def results(self, order: Order) -> Results:
        query, listing = self._query, self._snapshot.listing
        scores = self._scores()
        wanted, searched = apply_filters(query.filters, self._scorer)
        searched &= ~np.isnan(scores)
        if len(failed := self._snapshot.store.catalog.selections.failed_by()):  # those await nothing
            wanted &= searched | ~np.isin(listing.ids, failed)
        searched &= wanted
        example_ids = [each.photo.id for each in self._examples if each.photo]
        shown = np.flatnonzero(searched & ~np.isin(listing.ids, example_ids, kind="sort"))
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
        reasons: list[Reason] = []
        threshold = self._engine.cut(self._query)
        for position in np.flatnonzero(self._snapshot.listing.ids == photo_id):
            for number, conjunct in enumerate(self._query.layout):
                if conjunct:
                    reasons += self._reasons_of_drawing(number, conjunct, int(position), threshold)
            for kind, label, truths in self._parts_besides_layout():
                reasons.append(Reason(kind, label, float(truths[position]), threshold))
        return reasons

    def _reasons_of_drawing(
        self, number: int, conjunct: Conjunct, position: int, threshold: float
    ) -> Iterator[Reason]:
        def is_there(term: Term) -> bool:
            return bool(self._scorer.term_truth(term)[position] >= np.float32(threshold))

        sketch = Sketch(conjunct, self._query, self._scorer)
        whole = float(sketch.truth()[position])
        for index, term in enumerate(conjunct):
            icon, truth = self._scorer.icon_of(term), float(sketch.term_truth(index)[position])
            words = ["not" * term.negated, str(term.count or ""), icon.in_colour(icon.title, term.colour)]
            label, found = " ".join(filter(None, words)), sketch.thing_found(index, position)
            reason = Reason("term", label, truth, threshold, term, number, "not indexed yet", found, whole)
            if not np.isnan(truth):
                reason = replace(reason, text=in_plain_words(term, icon, reason.holds, is_there, found))
            yield reason

    def _scores(self) -> Array:
        """For every photo of the listing: NaN where indexing has not reached it."""
        query, truths = self._query, [truth for *_, truth in self._parts_besides_layout()]
        if query.terms and not query.fit:
            truths.append(fuzzy.layout_truth(query.layout, self._scorer.term_truth))
        elif query.terms:
            drawings = (Sketch(conjunct, query, self._scorer) for conjunct in query.layout if conjunct)
            truths.append(fuzzy.any_of(drawing.truth() for drawing in drawings))
        return fuzzy.all_of(truths) if truths else np.ones(len(self._snapshot.listing.ids), np.float32)

    def _parts_besides_layout(self) -> Iterator[tuple[PartKind, str, Array]]:
        if keywords := tuple(keyword.strip().lower() for keyword in self._query.keywords):
            yield "keywords", ", ".join(keywords), self._keywords_truth(keywords)
        if self._examples:
            yield "examples", "Examples", examples_truth(self._scorer, self._query, self._examples)
        if (category := self._query.filters.category) and not self._query.describes:
            term = Term.about(Subject.of(category))
            yield "keywords", self._scorer.icon_of(term).title, self._scorer.term_truth(term)
        if words := " ".join(self._query.words.split()):
            yield "words", f"“{words}”", words_truth(self._scorer, words)

    def _keywords_truth(self, keywords: tuple[str, ...]) -> Array:
        engine = self._engine
        if not engine.keywords:
            engine.refuse("search by keyword")
        if unknown := [keyword for keyword in keywords if keyword not in engine.keywords]:
            known = ", ".join(engine.keywords)
            raise UserError(f"The {engine.name} engine has no keyword {unknown[0]!r}. It has: {known}.")
        photos = self._snapshot.indexed(engine, engine.columns_for("keywords"))
        return photos.truth(keywords, lambda: engine.keywords_truth(keywords, photos))

    def _collapse(self, shown: Array, scores: Array) -> tuple[Array, dict[int, int]]:
        """Keeps the best of each group."""
        ids = self._snapshot.listing.ids
        best_first = shown[rank(scores[shown], 0, "best")[0]]
        labels = duplicate_labels(self._snapshot)[0][best_first]
        _, firsts, sizes = np.unique(labels, return_index=True, return_counts=True)
        kept = best_first[firsts]
        others = zip(ids[kept[sizes > 1]].tolist(), (sizes[sizes > 1] - 1).tolist(), strict=True)
        return np.sort(kept), dict(others)
