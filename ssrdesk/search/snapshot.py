from collections.abc import Sequence

from ssrdesk.engines.protocol import Pass
from ssrdesk.passes.registry import passes_on
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.store import Store


class Snapshot:
    """The library as it is at one moment, whatever indexing adds while a search is worked out."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.listing = store.catalog.listing()
        self.lessons = store.lessons.all()
        self.passes_on = passes_on(store.catalog)
        self._indexed: dict[object, Indexed] = {}

    def indexed(self, index_pass: Pass, columns: Sequence[str] | None = None) -> Indexed:
        """The photos for which the pass has made these columns, or all of its columns."""
        key = index_pass, columns and tuple(columns)
        if key not in self._indexed:
            self._indexed[key] = self.store.indexed(index_pass.schema, self.listing, columns)
        return self._indexed[key]
