"""The truth of a term, for every photo of the library, from whatever owns its kind of subject."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from ssrdesk.arrays import Array
from ssrdesk.engines.counting import colourfulness, count_truth, presence_truth
from ssrdesk.engines.protocol import Engine
from ssrdesk.engines.traces import Plane, Things
from ssrdesk.errors import UserError
from ssrdesk.query import fuzzy
from ssrdesk.query.model import Box, Count, Shape, Term
from ssrdesk.query.things import kinds_of
from ssrdesk.query.vocabulary import BUILT_IN, COLOUR, Icon, Vocabulary
from ssrdesk.search.snapshot import Snapshot
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.store import Store


class SubjectKind(ABC):
    """A kind of thing that can be drawn."""

    name: str

    def icons(self, store: Store) -> Sequence[Icon]:
        """Those that have a name. They join the palette, and layouts can spell them."""
        return ()

    def can_find(self, icon: Icon, engine: Engine) -> bool:
        return True

    @abstractmethod
    def truth(self, icon: Icon, box: Box, engine: Engine, snapshot: Snapshot) -> Array:
        """A value in 0..1 for every photo of the listing: NaN where indexing has not reached it."""

    def plane(self, icon: Icon, engine: Engine, snapshot: Snapshot) -> Plane | None:
        """With this or `things`, a sketch can weigh the icon's place and size."""
        return None

    def things(self, icon: Icon, engine: Engine, snapshot: Snapshot) -> Things | None:
        """With these, it can be counted."""
        kinds = kinds_of(icon)
        return engine.things(kinds, snapshot.indexed(engine, engine.columns_for("icons"))) if kinds else None


class Scorer:
    def __init__(
        self, engine: Engine, snapshot: Snapshot, vocabulary: Vocabulary, kinds: Sequence[SubjectKind]
    ) -> None:
        self.engine, self.snapshot, self.vocabulary = engine, snapshot, vocabulary
        self._kinds = {kind.name: kind for kind in kinds}

    @property
    def drawable(self) -> Indexed:
        """The photos in which the engine can look for its icons."""
        return self.snapshot.indexed(self.engine, self.engine.columns_for("icons"))

    def can_find(self, icon: Icon) -> bool:
        return self._kinds[icon.kind].can_find(icon, self.engine)

    def icon_of(self, term: Term) -> Icon:
        """Refuses a term that cannot be answered."""
        icon = self.vocabulary.icon_of(term.subject)
        if not self.can_find(icon):
            self.engine.refuse(f"find the icon {icon.name}")
        if (term.colour or term.count) and not self.engine.finds_things:
            self.engine.refuse("tell colours" if term.colour else "count")
        if icon.needs and all(each.name != icon.needs for each in self.snapshot.passes_on):
            raise UserError(
                f"{icon.label} needs search by {icon.needs}. Turn it on: ssrdesk index --{icon.needs}"
            )
        return icon

    def term_truth(self, term: Term) -> Array:
        icon = self.icon_of(term)
        if term.count:
            return self._count_truth(icon, term, term.count)
        if term.colour:
            return self._colour_truth(icon, term)
        return self._kinds[icon.kind].truth(icon, term.box, self.engine, self.snapshot)

    def plane(self, icon: Icon) -> Plane | None:
        return self._kinds[icon.kind].plane(icon, self.engine, self.snapshot)

    def things(self, icon: Icon) -> Things | None:
        return self._kinds[icon.kind].things(icon, self.engine, self.snapshot)

    def colour_plane(self, colour: str) -> Plane:
        plane = self.plane(BUILT_IN.find(f"{COLOUR}:{colour}"))
        assert plane
        return plane

    def prominence(self, families: frozenset[str]) -> Array:
        photos = self.drawable
        return photos.truth(families, lambda: self.engine.prominence(families, photos))

    def is_of_other_shape(self, shape: Shape) -> Array:
        photos, sign = self.drawable, 1 if shape == "portrait" else -1
        return photos.truth(("other than", shape), lambda: sign * self.engine.shapes(photos) > 0)

    def _count_truth(self, icon: Icon, term: Term, count: Count) -> Array:
        if count in (Count(0), Count(1, or_more=True)):
            any_there = self.term_truth(replace(term, count=None))
            return any_there if count.number else fuzzy.complement(any_there)
        if icon.is_thing and (things := self.things(icon)):
            return count_truth(things, term.box, term.colour, count)
        raise UserError(f"{icon.title} cannot be counted. People, animals, vehicles and everyday things can.")

    def _colour_truth(self, icon: Icon, term: Term) -> Array:
        colour, box = self.colour_plane(term.colour), term.box
        if icon.is_thing and (things := self.things(icon)):
            return presence_truth(things, box, term.colour)
        plane = self.plane(icon)
        shares = plane.share_with(colour, box) if plane else colour.coverage(box)
        return fuzzy.all_of(
            [self.term_truth(replace(term, colour="")), colourfulness(shares, term.colour) ** 2]
        )
