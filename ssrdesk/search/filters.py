"""Answers what filters ask, for the photos of one search."""

import os
from pathlib import Path

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.errors import UserError
from ssrdesk.organise.albums import Albums
from ssrdesk.query.model import Filters, Term
from ssrdesk.query.subject import Subject
from ssrdesk.search.scoring import Scorer


def apply_filters(filters: Filters, scorer: Scorer) -> tuple[Array, Array]:
    """For each photo of the listing: whether it may pass, and whether indexing has got far enough to tell."""
    photos, count = _Photos(scorer), len(scorer.snapshot.listing.ids)
    may_pass, is_known = np.ones(count, bool), np.ones(count, bool)
    for _, definition, value in filters.active():
        if definition.passes:
            truth = definition.passes(value, photos)
            may_pass &= truth != 0
            is_known &= ~np.isnan(truth)
    return may_pass, is_known


class _Photos:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer, self._listing = scorer, scorer.snapshot.listing
        self._catalog = scorer.snapshot.store.catalog

    def taken(self) -> Array:
        return self._listing.taken.view("datetime64[s]")

    def have_at_least(self, fact: str, least: float) -> Array:
        return self._among(self._catalog.selections.with_at_least(fact, least))

    def have_flag(self, fact: str) -> Array:
        return self._among(self._catalog.selections.with_flag(fact))

    def have_name(self, fact: str, name: str) -> Array:
        return self._among(self._catalog.selections.with_name(fact, name))

    def have_tag(self, tag: str) -> Array:
        return self._among(self._catalog.selections.with_tag(tag))

    def lie_under(self, folder: Path) -> Array:
        under = self._catalog.ids_under(folder)
        if not len(under) and not os.path.isdir(os.path.expanduser(folder)):
            raise UserError(f"There is no folder {folder}.")
        return self._among(under)

    def are_in_album(self, name: str) -> Array:
        return self._among(Albums(self._catalog).photo_ids(name))

    def show(self, subject: Subject) -> Array:
        presence = self._scorer.term_truth(Term.about(subject))
        return np.where(np.isnan(presence), np.nan, presence >= self._scorer.engine.match)

    def _among(self, ids: Array) -> Array:
        return np.isin(self._listing.ids, ids)
