"""What indexing and search need from a pass, and from an engine."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple, NoReturn

from ssrdesk.arrays import Array
from ssrdesk.engines.icon_map import IconMap
from ssrdesk.engines.traces import Plane, Things
from ssrdesk.errors import UserError
from ssrdesk.models.hub import Model
from ssrdesk.query.model import Box, Query
from ssrdesk.query.vocabulary import Icon
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.lessons import Lesson
from ssrdesk.store.rows import Row, Schema

if TYPE_CHECKING:
    from PIL import Image

Question = Literal["icons", "taught icons", "keywords", "similar subject", "similar layout"]
Lessons = tuple[Lesson, ...]


class Pass(ABC):
    """Turns each frame into records: rows of index arrays."""

    name: str
    models: tuple[Model, ...] = ()  # what must be fetched first
    picture_side: int | None = None  # the short side that it needs, if the preview is too small

    @property
    @abstractmethod
    def schema(self) -> Schema: ...

    @abstractmethod
    def records(self, picture: "Image.Image") -> Sequence[Row]:
        """Just one, unless the schema allows any number. Called from several threads at once."""


class PhotoVectors(NamedTuple):
    """A table with a unit `vector` for each photo, by which examples are compared."""

    photos: Indexed
    weight: float
    usual: Array  # the mean of that vector over photos in general
    of_examples: Callable[[], Sequence[Row]]


@dataclass(frozen=True)
class Examples:
    wanted: int  # the first so many rows are of the wanted examples, and the rest of the unwanted
    rows: Callable[[], Sequence[Row]]  # it may have to put files from outside through the network
    similar: Literal["subject", "layout"]
    other_vectors: Sequence[PhotoVectors] = ()  # of the optional passes that have reached the same photos

    def like_and_unlike(self) -> tuple[Sequence[Row], Sequence[Row]]:
        rows = self.rows()
        return rows[: self.wanted], rows[self.wanted :]


class Engine(Pass):
    """A pass that answers queries. What an engine does not override, it says that it cannot do.

    Truth values lie in 0..1, one for each of `photos`, of which there is at least one. From `match` up, a
    photo is a match.
    """

    match = 0.5
    finds_things = False  # one by one, with their colours: it can read sketches, colours and counts
    keywords: Mapping[str, str] = {}  # those that it answers, each with its label

    @abstractmethod
    def describe(self, preview: "Image.Image") -> Row:
        """Called from several threads at once."""

    def records(self, picture: "Image.Image") -> Sequence[Row]:
        return [self.describe(picture)]

    def columns_for(self, question: Question) -> Sequence[str] | None:
        """Those that it reads, if not all. A photo that lacks only other columns can then be searched."""
        return None

    def cut(self, query: Query) -> float:
        """The score at which this query's matches end."""
        return self.match

    def knows(self, icon: Icon) -> bool:
        return False

    def icon_truth(self, icon: Icon, box: Box, photos: Indexed, lessons: Lessons) -> Array:
        """Only asked about a built-in icon that the engine knows."""
        self.refuse("search by layout")

    def taught_truth(self, lesson: Lesson, box: Box, photos: Indexed, lessons: Lessons) -> Array:
        self.refuse("search by layout")

    def icon_plane(self, icon: Icon, photos: Indexed) -> Plane | None:
        """Of a built-in icon or a colour. This and the next four are only asked if it `finds_things`."""
        raise NotImplementedError

    def taught_plane(self, lesson: Lesson, photos: Indexed) -> Plane:
        raise NotImplementedError

    def things(self, kinds: tuple[int, ...], photos: Indexed) -> Things:
        """`kinds` are positions in `THING_KINDS`, all of one family."""
        raise NotImplementedError

    def prominence(self, families: Set[str], photos: Indexed) -> Array:
        """How much the things of these families stand out, all together."""
        raise NotImplementedError

    def shapes(self, photos: Indexed) -> Array:
        """Above zero for a landscape photo, below for a portrait one, and zero for a square."""
        raise NotImplementedError

    def keywords_truth(self, keywords: tuple[str, ...], photos: Indexed) -> Array:
        """Of all the keywords together. Only asked about its own."""
        self.refuse("search by keyword")

    def example_truth(self, examples: Examples, photos: Indexed, lessons: Lessons) -> Array:
        self.refuse("search by example")

    def icon_map(self, row: Row) -> IconMap:
        self.refuse("say what is where in a photo")

    def refuse(self, what: str) -> NoReturn:
        raise UserError(f"The {self.name} engine cannot {what}.")


@lru_cache(maxsize=256)
def row_of_preview(index_pass: Pass, jpeg: bytes) -> Row:
    """For a picture that no table has, such as an example from outside the library."""
    from ssrdesk.photos.decode import open_preview

    return index_pass.records(open_preview(jpeg))[0]
