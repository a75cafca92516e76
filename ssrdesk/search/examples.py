"""How like a query's examples each photo is."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.protocol import Examples, Pass, PhotoVectors, Question, row_of_preview
from ssrdesk.organise.any_picture import AnyPicture
from ssrdesk.query.model import Query
from ssrdesk.search.scoring import Scorer
from ssrdesk.search.snapshot import Snapshot
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.rows import Row


def examples_truth(scorer: Scorer, query: Query, pictures: Sequence[AnyPicture]) -> Array:
    """`pictures` are the query's wanted examples, then its unwanted ones."""
    engine, snapshot = scorer.engine, scorer.snapshot
    question: Question = "similar layout" if query.similar == "layout" else "similar subject"
    photos = snapshot.indexed(engine, engine.columns_for(question))
    others = _other_vectors(snapshot, photos, pictures)
    examples = Examples(len(query.like), partial(rows_of, pictures, engine, photos), query.similar, others)
    files = tuple((picture.path, picture.stamp) for picture in pictures)
    key = question, len(query.like), files, snapshot.lessons, len(others)
    return photos.truth(key, lambda: engine.example_truth(examples, photos, snapshot.lessons))


def rows_of(pictures: Sequence[AnyPicture], index_pass: Pass, photos: Indexed) -> list[Row]:
    rows = []
    for picture in pictures:
        stored = photos.row_with(picture.frame_key) if picture.frame_key else None
        rows.append(row_of_preview(index_pass, picture.preview()) if stored is None else stored)
    return rows


def _other_vectors(snapshot: Snapshot, photos: Indexed, pictures: Sequence[AnyPicture]) -> list[PhotoVectors]:
    vectors = []
    for other in snapshot.passes_on:
        if weighting := other.example_vector():
            reached = snapshot.indexed(other, ["vector"])
            if np.array_equal(reached.positions, photos.positions):
                vectors.append(PhotoVectors(reached, *weighting, partial(rows_of, pictures, other, reached)))
    return vectors
