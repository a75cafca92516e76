"""What indexing and search need from an engine."""

from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Protocol

from PIL import Image

from ssrdesk.arrays import Array
from ssrdesk.engines.icon_map import IconMap
from ssrdesk.models.hub import Model
from ssrdesk.query.model import Box, Query
from ssrdesk.query.vocabulary import Icon
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.table import Row, Schema


class Pass(Hashable, Protocol):
    """Turns each preview into one row of index arrays."""

    @property
    def schema(self) -> Schema: ...

    @property
    def model(self) -> Model | None: ...

    def describe(self, preview: Image.Image) -> Row:
        """Called from several threads at once."""


class Sources(Protocol):
    """What the passes have found, in the library and in any image file."""

    def indexed(self, source: Pass) -> Indexed: ...

    def rows(self, source: Pass, paths: Sequence[Path]) -> list[Row]: ...


class Engine(Pass, Protocol):
    """Truth values lie in 0..1, one for each photo that the engine has indexed. From a half up is a match."""

    @property
    def name(self) -> str: ...

    def icon_truth(self, icon: Icon, box: Box, photos: Indexed) -> Array: ...

    def example_truth(self, query: Query, sources: Sources) -> Array: ...

    def icon_map(self, row: Row) -> IconMap: ...
