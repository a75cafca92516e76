"""The truth of a term, for every photo of the library, from whatever owns its kind of subject."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from ssrdesk.arrays import Array
from ssrdesk.engines.protocol import Engine
from ssrdesk.errors import UserError
from ssrdesk.query.model import Box, Term
from ssrdesk.query.vocabulary import Icon, Vocabulary
from ssrdesk.search.snapshot import Snapshot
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


class Scorer:
    def __init__(
        self, engine: Engine, snapshot: Snapshot, vocabulary: Vocabulary, kinds: Sequence[SubjectKind]
    ) -> None:
        self.engine, self.snapshot, self.vocabulary = engine, snapshot, vocabulary
        self._kinds = {kind.name: kind for kind in kinds}

    def can_find(self, icon: Icon) -> bool:
        return self._kinds[icon.kind].can_find(icon, self.engine)

    def term_truth(self, term: Term) -> Array:
        icon = self.vocabulary.icon_of(term.subject)
        if not self.can_find(icon):
            self.engine.refuse(f"find the icon {icon.name}")
        if icon.needs and all(each.name != icon.needs for each in self.snapshot.passes_on):
            raise UserError(
                f"{icon.label} needs search by {icon.needs}. Turn it on: ssrdesk index --{icon.needs}"
            )
        return self._kinds[icon.kind].truth(icon, term.box, self.engine, self.snapshot)
