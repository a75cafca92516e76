"""What indexing and search need from an engine."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, NoReturn

from ssrdesk.arrays import Array
from ssrdesk.errors import UserError
from ssrdesk.models.hub import Model
from ssrdesk.query.model import Box, Query
from ssrdesk.query.vocabulary import Icon
from ssrdesk.store.rows import Row, Schema

if TYPE_CHECKING:
    from PIL import Image

    from ssrdesk.engines.icon_map import IconMap
    from ssrdesk.engines.sources import Sources


class Pass(ABC):
    """Turns each preview into one row of index arrays."""

    schema: Schema
    model: Model | None = None  # what must be fetched first

    @abstractmethod
    def describe(self, preview: "Image.Image") -> Row:
        """Called from several threads at once."""


class Engine(Pass):
    """A pass that answers queries. What an engine does not override, it says that it cannot do.

    Truth values lie in 0..1, one for each photo of `sources.indexed(engine)`, of which there is at least
    one. From `match` up, a photo is a match.
    """

    name: str
    match = 0.5

    def cut(self, query: Query) -> float:
        """The score at which this query's matches end."""
        return self.match

    def knows(self, icon: Icon) -> bool:
        return False

    def icon_truth(self, icon: Icon, box: Box, sources: "Sources") -> Array:
        """Only asked about an icon that the engine knows."""
        self.refuse("search by layout")

    def keywords_truth(self, keywords: tuple[str, ...], sources: "Sources") -> Array:
        """Of all the keywords together, which are in lower case."""
        self.refuse("search by keyword")

    def example_truth(self, query: Query, sources: "Sources") -> Array:
        self.refuse("search by example")

    def icon_map(self, row: Row) -> "IconMap":
        self.refuse("say what is where in a photo")

    def refuse(self, what: str) -> NoReturn:
        raise UserError(f"The {self.name} engine cannot {what}.")
