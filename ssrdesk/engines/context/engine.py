"""Wang, Song and Zhang's semantics retrieval by the content and context of image regions."""

from functools import cached_property

import numpy as np
from PIL import Image

from ssrdesk.arrays import Array
from ssrdesk.engines.context import content, pixels, retrieval
from ssrdesk.engines.context.categories import CATEGORIES, ICONS, TRAINED_FOR
from ssrdesk.engines.context.regions import MOST_REGIONS, segment
from ssrdesk.engines.context.statistics import Statistics, bi_correlation, tri_correlation
from ssrdesk.engines.icon_map import IconMap
from ssrdesk.engines.keywords import KEYWORD_LABELS
from ssrdesk.engines.protocol import Engine, Examples, Lessons
from ssrdesk.engines.weights import Weights
from ssrdesk.errors import UserError
from ssrdesk.query import fuzzy
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.rows import Column, Row, Schema

MAP_SIDE = 64
NO_REGION = -1


class ContextEngine(Engine):
    name = "context"
    match = retrieval.CUT
    keywords = KEYWORD_LABELS

    def __init__(self) -> None:
        weights = Weights("context", TRAINED_FOR)
        self._trained, self._stamp = Statistics(**weights.arrays), weights.stamp

    @cached_property
    def schema(self) -> Schema:
        columns = (
            Column("contains", (len(ICONS),), "?", self._stamp),
            Column("total_score", (), "<f4", self._stamp),
            Column("evidence", (len(CATEGORIES),), "<f4", self._stamp),
            Column("entries", (MOST_REGIONS,), "<i2", self._stamp),
            Column("map", (MAP_SIDE, MAP_SIDE), "i1", self._stamp),
        )
        return Schema(self.name, columns)

    def describe(self, preview: Image.Image) -> Row:
        trained = self._trained
        regions = segment(pixels.feature_vectors(pixels.working_pixels(preview)), trained.codebook)
        terms = content.prob_score_terms(regions, trained)
        # The paper's test, P > 0, passes nearly every category after thousands of training images.
        possible = terms > trained.least_terms
        categories, total_score = content.content(terms, possible, self._contexts)
        # REMOVED is -1, and so picks what is appended.
        by_pixel = np.append(categories, NO_REGION)[regions.numbers]
        return {
            "contains": np.isin(np.arange(len(ICONS)), categories),
            "total_score": np.array(total_score, np.float32),
            "evidence": terms.sum(axis=0),
            "entries": np.pad(regions.entries, (0, MOST_REGIONS - len(terms)), constant_values=NO_REGION),
            "map": pixels.resample(by_pixel, (MAP_SIDE, MAP_SIDE)),
        }

    def keywords_truth(self, keywords: tuple[str, ...], photos: Indexed) -> Array:
        wanted = np.isin(CATEGORIES, keywords)
        return retrieval.truth(self._annotations(photos), wanted, np.zeros_like(wanted))

    def example_truth(self, examples: Examples, photos: Indexed, lessons: Lessons) -> Array:
        """Each example's Content is a keyword query, and a photo may answer any of them. The categories that
        only unwanted examples have must be absent."""
        if examples.similar == "layout":
            self.refuse("compare layouts")
        rows = examples.rows()
        keywords = [retrieval.example_keywords(row["contains"], row["evidence"]) for row in rows]
        liked, disliked = np.split(np.stack(keywords), [examples.wanted])
        unwanted = np.logical_and(disliked.any(axis=0), ~liked.any(axis=0))
        if not (liked if examples.wanted else disliked).any():
            raise UserError(
                "The context engine sees none of its categories in the examples. "
                "Choose a photo of scenery, or another engine."
            )
        wanted = liked[liked.any(axis=1)] if examples.wanted else [np.zeros_like(unwanted)]
        annotations = self._annotations(photos)
        return fuzzy.any_of(retrieval.truth(annotations, each, unwanted) for each in wanted)

    def icon_map(self, row: Row) -> IconMap:
        return IconMap(ICONS, (row["map"] == np.arange(len(ICONS))[:, None, None]).astype(np.float32))

    @cached_property
    def _contexts(self) -> Array:
        counts = self._trained.category_category
        return content.context_scores(bi_correlation(counts), tri_correlation(counts))

    def _annotations(self, photos: Indexed) -> retrieval.Annotations:
        columns = (photos.compute(name, np.asarray) for name in ("contains", "total_score", "evidence"))
        return photos.planes(retrieval.Annotations, lambda: retrieval.Annotations(*columns))
