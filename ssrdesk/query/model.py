"""The immutable value that the canvas, the grid and the command line are all views of."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Literal

from ssrdesk.errors import UserError

MOST_TERMS = 100
MOST_EXAMPLES = 100
MOST_CHARACTERS = 5000


@dataclass(frozen=True)
class Box:
    """A place in fractions of the upright photo from its top left, kept to three decimals."""

    x0: float
    y0: float
    x1: float
    y1: float

    def __post_init__(self) -> None:
        for edge in ("x0", "y0", "x1", "y1"):
            object.__setattr__(self, edge, round(float(getattr(self, edge)), 3) + 0.0)
        if not (0 <= self.x0 < self.x1 <= 1 and 0 <= self.y0 < self.y1 <= 1):
            raise UserError("A box is x0,y0,x1,y1 between 0 and 1, with x0 below x1 and y0 below y1.")

    @classmethod
    def cell(cls, row: int, column: int) -> "Box":
        """One ninth of the 3×3 grid."""
        return cls(column / 3, row / 3, (column + 1) / 3, (row + 1) / 3)

    @property
    def area(self) -> float:
        return (self.x1 - self.x0) * (self.y1 - self.y0)


WHOLE = Box(0, 0, 1, 1)


@dataclass(frozen=True)
class Term:
    """Lim and Jin's visual query term: an icon that should, or should not, be in a box."""

    icon: str
    box: Box = WHOLE
    negated: bool = False
    typed: bool = False  # `icon` is free text, not a name in the vocabulary


Conjunct = tuple[Term, ...]
Layout = tuple[Conjunct, ...]  # Eq. 10: any of the conjuncts, each with all of its terms


@dataclass(frozen=True)
class Filters:
    since: date | None = None
    until: date | None = None  # inclusive
    folder: Path | None = None
    rating: int | None = None  # at least this many stars
    favourites: bool = False
    album: str | None = None
    tag: str | None = None
    country: str | None = None
    town: str | None = None
    category: str | None = None  # an icon that is somewhere in the photo
    collapse: bool = False  # of each group of copies, and each burst, only the first result


@dataclass(frozen=True)
class Query:
    """A photo matches when it satisfies every part that is given. Empty conjuncts count for nothing."""

    layout: Layout = ()
    like: tuple[Path, ...] = ()
    unlike: tuple[Path, ...] = ()
    similar: Literal["subject", "layout"] = "subject"
    words: str = ""
    keywords: tuple[str, ...] = ()
    filters: Filters = Filters()

    @property
    def terms(self) -> list[Term]:
        return [term for conjunct in self.layout for term in conjunct]

    @property
    def ranks(self) -> bool:
        """False when it asks for nothing but, perhaps, filters."""
        return bool(self.terms or self.like or self.unlike or self.words.strip() or self.keywords)

    def check_limits(self) -> None:
        if len(self.terms) + len(self.keywords) > MOST_TERMS:
            raise UserError(f"A query can have at most {MOST_TERMS} terms.")
        if len(self.like) + len(self.unlike) > MOST_EXAMPLES:
            raise UserError(f"A query can have at most {MOST_EXAMPLES} examples.")
        if len(self.words) > MOST_CHARACTERS:
            raise UserError(f"The words can have at most {MOST_CHARACTERS:,} characters.")
