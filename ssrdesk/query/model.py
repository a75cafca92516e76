"""The immutable value that the canvas, the grid and the command line are all views of."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from datetime import date
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ssrdesk.changes import Aspect
from ssrdesk.errors import UserError
from ssrdesk.query.filters import annotations, period, pictures, whereabouts
from ssrdesk.query.filters.definition import Filter
from ssrdesk.query.subject import NAMED, Subject

MOST_TERMS = 100
MOST_EXAMPLES = 100
MOST_CHARACTERS = 5000
MOST_COUNTED = 12

Shape = Literal["", "landscape", "portrait"]


@dataclass(frozen=True)
class Box:
    """A rectangle in fractions of the upright photo from its top left, kept to three decimals."""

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


class Count(NamedTuple):
    number: int
    or_more: bool = False

    def __str__(self) -> str:
        return f"{self.number}{'+' * self.or_more}"


@dataclass(frozen=True)
class Term:
    """Lim and Jin's visual query term: an icon that should, or should not, be in a box."""

    icon: str  # with `kind`, its Subject
    box: Box = WHOLE
    negated: bool = False
    kind: str = NAMED
    colour: str = ""  # one of `definitions.COLOURS`
    count: Count | None = None  # how many there are in the box

    @classmethod
    def about(cls, subject: Subject, box: Box = WHOLE, negated: bool = False) -> "Term":
        return cls(subject.id, box, negated, subject.kind)

    @property
    def subject(self) -> Subject:
        return Subject(self.kind, self.icon)

    def with_subject(self, subject: Subject) -> "Term":
        return replace(self, icon=subject.id, kind=subject.kind)


Conjunct = tuple[Term, ...]
Layout = tuple[Conjunct, ...]  # Eq. 10: any of the conjuncts, each with all of its terms


def _filter(definition: Filter) -> Any:
    return field(default=None if definition.metavar else False, metadata={"definition": definition})


@dataclass(frozen=True)
class Filters:
    """Each line registers a filter, and names its key in JSON and its option on the command line."""

    since: date | None = _filter(period.SINCE)
    until: date | None = _filter(period.UNTIL)
    folder: Path | None = _filter(whereabouts.FOLDER)
    rating: int | None = _filter(annotations.RATING)
    favourites: bool = _filter(annotations.FAVOURITES)
    album: str | None = _filter(annotations.ALBUM)
    tag: str | None = _filter(annotations.TAG)
    country: str | None = _filter(whereabouts.COUNTRY)
    town: str | None = _filter(whereabouts.TOWN)
    category: str | Subject | None = _filter(pictures.CATEGORY)
    collapse: bool = _filter(pictures.COLLAPSE)

    def active(self) -> list[tuple[str, Filter, Any]]:
        """The name, definition and value of each that is set."""
        return [(name, FILTERS[name], value) for name, value in vars(self).items() if value]

    def without(self, *names: str) -> "Filters":
        return replace(self, **{name: getattr(Filters(), name) for name in names})


FILTERS: dict[str, Filter] = {each.name: each.metadata["definition"] for each in fields(Filters)}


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
    fit: bool = False  # each box is a sketch of one thing's place and size, not a region to look in
    shape: Shape = ""  # of the frame that was sketched in. Photos of the other shape fit a little worse

    @property
    def terms(self) -> list[Term]:
        return [term for conjunct in self.layout for term in conjunct]

    @property
    def subjects(self) -> list[Subject]:
        category = [Subject.of(self.filters.category)] if self.filters.category else []
        return [term.subject for term in self.terms] + category

    def with_subjects(self, change: Callable[[Subject], Subject | None]) -> "Query":
        """Each subject as `change` gives it. Where that is None, its term or filter is left out."""
        layout = tuple(
            tuple(term.with_subject(new) for term in conjunct if (new := change(term.subject)))
            for conjunct in self.layout
        )
        subject = change(Subject.of(self.filters.category)) if self.filters.category else None
        category = subject.id if subject and subject.kind == NAMED else subject
        return replace(self, layout=layout, filters=replace(self.filters, category=category))

    @property
    def depends_on(self) -> Aspect:
        """The changes to a library that can change its results."""
        aspects = Aspect.PHOTOS | Aspect.INDEX | Aspect.FOLDERS | Aspect.DATE
        for _, definition, _ in self.filters.active():
            aspects |= definition.depends_on
        if self.ranks or self.filters.collapse:
            aspects |= Aspect.PICTURE | Aspect.ICONS
        if self.words.strip():
            aspects |= Aspect.CAPTION | Aspect.TAGS | Aspect.PLACE
        return aspects

    @property
    def ranks(self) -> bool:
        """False when all its results are equally good."""
        return self.describes or bool(self.filters.category)

    @property
    def describes(self) -> bool:
        """False when it asks for nothing but, perhaps, filters."""
        return bool(self.terms or self.like or self.unlike or self.words.strip() or self.keywords)

    def check_limits(self) -> None:
        if len(self.terms) + len(self.keywords) > MOST_TERMS:
            raise UserError(f"A query can have at most {MOST_TERMS} terms.")
        if len(self.like) + len(self.unlike) > MOST_EXAMPLES:
            raise UserError(f"A query can have at most {MOST_EXAMPLES} examples.")
        if any(term.count and not 0 <= term.count.number <= MOST_COUNTED for term in self.terms):
            raise UserError(f"A count can be at most {MOST_COUNTED}. For more, say {MOST_COUNTED}+.")
        if len(self.words) > MOST_CHARACTERS:
            raise UserError(f"The words can have at most {MOST_CHARACTERS:,} characters.")
