"""What the baselines share: a photo is as good as its likeness to the nearest example."""

from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.protocol import Engine
from ssrdesk.engines.sources import Sources
from ssrdesk.query.model import Query
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.rows import Row


class Baseline(Engine):
    """`match` is the likeness that about one in twenty pairs of training photos reach."""

    sees_layout = False

    @abstractmethod
    def likeness(self, example: Row, photos: Indexed) -> Array:
        """In 0..1 for each photo."""

    def example_truth(self, query: Query, sources: Sources) -> Array:
        if query.similar == "layout" and not self.sees_layout:
            self.refuse("compare layouts")
        disliked = self._nearest(query.unlike, sources)
        if not query.like:
            return np.interp(disliked, [0, self.match, 1], [1, self.match, 0])
        liked = self._nearest(query.like, sources)
        return np.where(disliked > liked, self.match * liked, liked)

    def _nearest(self, paths: Sequence[Path], sources: Sources) -> Array:
        photos = sources.indexed(self)
        nearest = np.zeros(len(photos), np.float32)
        for example in sources.rows(self, paths):
            np.maximum(nearest, self.likeness(example, photos), out=nearest)
        return nearest
