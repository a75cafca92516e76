"""Lim and Jin's system, as published: 26 SVMs over colour and Gabor texture."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from PIL import Image

from ssrdesk.arrays import Array
from ssrdesk.engines.icon_map import IconMap
from ssrdesk.engines.protocol import Engine, Examples, Lessons, row_of_preview
from ssrdesk.engines.similarity import nearest_layout
from ssrdesk.engines.ssr_svm import detection, faces, features, maps, taught
from ssrdesk.engines.ssr_svm.detection import SSRS
from ssrdesk.engines.ssr_svm.queries import QBME_GRID, QBSI_GRID, term_truth, without_unlike
from ssrdesk.engines.ssr_svm.revised import Revised, as_bytes, revise
from ssrdesk.engines.weights import Weights
from ssrdesk.memo import Memo
from ssrdesk.query import fuzzy
from ssrdesk.query.model import Box, Query
from ssrdesk.query.vocabulary import BUILT_IN, Icon
from ssrdesk.store.derived import derived_plane
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.lessons import Lesson
from ssrdesk.store.rows import Column, Row, Schema

FACE = SSRS.index(BUILT_IN.find("People:Face"))
MAP_GRID = 12  # of the map that `explain` draws
EXAMPLE_MATCH = 0.4  # of the histograms that a photo shares with an example
BATCH = 32  # photos that a taught icon's detector sees at once
# Where each column's blocks lie in the result of `taught.found_shares`.
_FOUND = {"blocks": slice(QBME_GRID**2), "ninths": slice(QBME_GRID**2, None)}


class SsrSvmEngine(Engine):
    name = "ssr-svm"
    match = 0.3  # of a box that an icon covers

    def __init__(self, block_weights: Sequence[float] | None = None) -> None:
        """`block_weights` are the 4×4 blocks' in Eq. 6, row by row. They are even unless given."""
        self._block_weights = None if block_weights is None else np.array(block_weights, np.float32)
        self._trained = Weights("ssr_svm", detection.TRAINED_FOR)
        self._forms = Memo(256)

    @cached_property
    def schema(self) -> Schema:
        stamp = self._trained.stamp
        columns = (
            Column("blocks", (len(SSRS), QBME_GRID**2), "u1", stamp, by_plane=True),
            Column("ninths", (len(SSRS), QBSI_GRID**2), "u1", stamp, by_plane=True),
            Column("map", (len(SSRS), MAP_GRID**2), "u1", stamp),
            Column("cells", (*taught.GRID, 66), "u1", stamp),
            Column("portrait", (1,), "?", stamp),
        )
        return Schema(self.name, columns)

    def describe(self, preview: Image.Image) -> Row:
        trained, photo = self._trained.arrays, features.normalise_size(preview)
        windows = features.window_features(photo)
        outputs = (
            detection.svm_outputs(detection.embed(z, trained["mean"], trained["deviation"]), trained["forms"])
            for z in windows
        )
        rdm = maps.reconcile([detection.classification_vector(each) for each in outputs])
        on_faces = faces.face_map(preview, *rdm.shape[:2])

        def with_faces(grid: int) -> Array:
            return maps.replace_detector(
                maps.aggregate(rdm, grid, grid), FACE, maps.aggregate(on_faces, grid, grid)
            )

        return {
            "blocks": _stored(maps.aggregate(rdm, QBME_GRID, QBME_GRID)),
            "ninths": _stored(with_faces(QBSI_GRID)),
            "map": _stored(with_faces(MAP_GRID)),
            "cells": taught.pack(windows[0]),
            "portrait": np.array([photo.height > photo.width]),
        }

    def cut(self, query: Query) -> float:
        return self.match if query.terms or not query.like else EXAMPLE_MATCH

    def knows(self, icon: Icon) -> bool:
        return icon.in_paper or icon.taught

    def icon_truth(self, icon: Icon, box: Box, photos: Indexed, lessons: Lessons) -> Array:
        classes = [i for i, ssr in enumerate(SSRS) if icon.name in (ssr.name, ssr.parent)]
        return self._truth(classes, box, photos, lessons)

    def taught_truth(self, lesson: Lesson, box: Box, photos: Indexed, lessons: Lessons) -> Array:
        return self._truth([len(SSRS) + lessons.index(lesson)], box, photos, lessons)

    def example_truth(self, examples: Examples, photos: Indexed, lessons: Lessons) -> Array:
        revised = self._index("blocks", photos, lessons)

        def nearest(rows: Sequence[Row]) -> Array:
            return nearest_layout(revised, [self._blocks(row, lessons) for row in rows], self._block_weights)

        like, unlike = examples.like_and_unlike()
        if not unlike:
            return nearest(like)
        return without_unlike(nearest(like), nearest(unlike)) if like else fuzzy.complement(nearest(unlike))

    def icon_map(self, row: Row) -> IconMap:
        return IconMap(SSRS, row["map"].reshape(-1, MAP_GRID, MAP_GRID) / np.float32(255))

    def _truth(self, classes: list[int], box: Box, photos: Indexed, lessons: Lessons) -> Array:
        revised = self._index("ninths", photos, lessons)
        return revised.compute("ninths", lambda index: term_truth(index, classes, box))

    def _index(self, column: str, photos: Indexed, lessons: Lessons) -> Indexed:
        if not lessons:
            return photos

        def make() -> Indexed:
            return Revised(photos, column, [self._found(each, photos)[:, _FOUND[column]] for each in lessons])

        return photos.planes((column, lessons), make)

    def _blocks(self, row: Row, lessons: Lessons) -> Array:
        """An example's index, revised as the library's is."""
        found = [
            self._detect(row["cells"][None], row["portrait"], self._form(each))[0, _FOUND["blocks"]]
            for each in lessons
        ]
        return revise(row["blocks"], found)

    def _found(self, lesson: Lesson, photos: Indexed) -> Array:
        rows, form = photos.rows, self._form(lesson)

        def make(segment: range) -> Array:
            return self._detect(rows.segment("cells", segment), rows.segment("portrait", segment)[:, 0], form)

        return derived_plane(rows, ["cells", "portrait"], str(lesson.id), form.tobytes(), make)

    def _detect(self, cells: Array, portrait: Array, form: Array) -> Array:
        batches = (slice(start, start + BATCH) for start in range(0, len(cells), BATCH))
        return as_bytes(
            np.concatenate(
                [
                    taught.found_shares(cells[each], portrait[each], form, self._trained.arrays)
                    for each in batches
                ]
            )
        )

    def _form(self, lesson: Lesson) -> Array:
        def learn() -> Array:
            rows = (row_of_preview(self, each.preview) for each in lesson.examples)
            examples = [
                taught.Example(row["cells"], row["portrait"][0], Box(*each.edges), each.right)
                for row, each in zip(rows, lesson.examples, strict=True)
            ]
            return taught.learn(examples, self._trained.arrays)

        # A lesson compares without its pixels, and another library's may have the same ids and boxes.
        return self._forms((lesson, tuple(each.preview for each in lesson.examples)), learn)


def _stored(sam: Array) -> Array:
    """(classes, blocks) bytes."""
    return np.ascontiguousarray(as_bytes(sam.reshape(-1, len(SSRS)).T))
