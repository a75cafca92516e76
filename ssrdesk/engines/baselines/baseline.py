"""What the baselines share: a photo is as good as its likeness to the nearest example."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.protocol import Engine, Examples, Lessons
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.rows import Row


class Baseline(Engine):
    """`match` is the likeness that about one in twenty pairs of training photos reach."""

    sees_layout = False

    @abstractmethod
    def likeness(self, example: Row, photos: Indexed) -> Array:
        """In 0..1 for each photo."""

    def example_truth(self, examples: Examples, photos: Indexed, lessons: Lessons) -> Array:
        if examples.similar == "layout" and not self.sees_layout:
            self.refuse("compare layouts")
        like, unlike = examples.like_and_unlike()
        disliked = self._nearest(unlike, photos)
        if not like:
            return np.interp(disliked, [0, self.match, 1], [1, self.match, 0])
        liked = self._nearest(like, photos)
        return np.where(disliked > liked, self.match * liked, liked)

    def _nearest(self, examples: Sequence[Row], photos: Indexed) -> Array:
        nearest = np.zeros(len(photos), np.float32)
        for example in examples:
            np.maximum(nearest, self.likeness(example, photos), out=nearest)
        return nearest
