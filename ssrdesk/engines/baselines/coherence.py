"""Pass, Zabih and Miller's colour coherence vector."""

import numpy as np
from PIL import Image, ImageFilter
from skimage.measure import label

from ssrdesk.arrays import Array
from ssrdesk.engines.baselines.baseline import Baseline
from ssrdesk.engines.baselines.histograms import colour_bins, histogram, intersection
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.rows import Column, Row, Schema

LEVELS = 4
COLOURS = LEVELS**3
TAU = 0.01  # the share of the photo from which a patch of one colour is coherent


def coherence_vector(colours: Array) -> Array:
    """From (height, width) colour bins: the incoherent pixels of each colour, then the coherent ones."""
    components = label(colours, background=-1, connectivity=2)
    coherent = np.bincount(components.ravel()) >= TAU * colours.size
    return histogram(colours + COLOURS * coherent[components], 2 * COLOURS)


class CoherenceEngine(Baseline):
    name = "coherence"
    match = 0.6
    schema = Schema(name, (Column("vector", (2 * COLOURS,), "<u2", f"tau {TAU}"),))

    def describe(self, preview: Image.Image) -> Row:
        blurred = preview.convert("RGB").filter(ImageFilter.BoxBlur(1))
        return {"vector": coherence_vector(colour_bins(blurred, LEVELS))}

    def likeness(self, example: Row, photos: Indexed) -> Array:
        """Vectors of equal sums are as near by city block distance as they intersect."""
        return photos.compute("vector", lambda vectors: intersection(example["vector"], vectors))
