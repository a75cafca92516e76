"""Swain and Ballard's colour histogram."""

from PIL import Image

from ssrdesk.arrays import Array
from ssrdesk.engines.baselines.baseline import Baseline
from ssrdesk.engines.baselines.histograms import colour_bins, histogram, sparse, sparse_intersection
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.rows import Column, Row, Schema

LEVELS, KEPT = 16, 512


class HistogramEngine(Baseline):
    name = "histogram"
    match = 0.38
    schema = Schema(name, (Column("colours", (1, 2, KEPT), "<u2", f"{LEVELS} levels"),))

    def describe(self, preview: Image.Image) -> Row:
        return {"colours": sparse(histogram(colour_bins(preview, LEVELS), LEVELS**3)[None], KEPT)}

    def likeness(self, example: Row, photos: Indexed) -> Array:
        return photos.compute("colours", lambda colours: sparse_intersection(example["colours"], colours))
