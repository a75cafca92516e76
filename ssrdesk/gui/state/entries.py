"""A row of the sidebar, as a plain value."""

from dataclasses import dataclass, field, replace
from typing import Any

from ssrdesk.gui.state.view import ViewModel
from ssrdesk.query.model import Filters, Query
from ssrdesk.query.vocabulary import Icon


@dataclass(frozen=True)
class Entry:
    kind: str
    name: str
    symbol: str = ""
    photos: int | None = None
    narrows: dict[str, Any] = field(default_factory=dict)  # the filters that it sets
    query: Query | None = None  # of a saved search
    view: ViewModel | None = None
    icon: Icon | None = None
    children: tuple["Entry", ...] = ()

    def is_in(self, filters: Filters) -> bool:
        return bool(self.narrows) and replace(filters, **self.narrows) == filters

    def toggled(self, filters: Filters) -> Filters:
        """An album, or the favourites, is a fresh start. The rest narrow what is on show."""
        if self.is_in(filters):
            return filters.without(*self.narrows)
        start = Filters(collapse=filters.collapse) if self.kind in ("album", "favourites") else filters
        return replace(start, **self.narrows)


NO_ENTRY = Entry("note", "")
