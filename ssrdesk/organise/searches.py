import json
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ssrdesk.organise.named import NamedRows
from ssrdesk.organise.undo import Undo
from ssrdesk.query.json_form import query_from_fields, query_to_fields
from ssrdesk.query.model import Query


class SavedSearch(NamedTuple):
    name: str
    query: Query


class SavedSearches(NamedRows):
    """A saved search is its query, so it stays current as photos arrive."""

    table, noun = "searches", "saved search"

    def all(self) -> list[SavedSearch]:
        rows = self._catalog.rows("SELECT name, query FROM searches ORDER BY id")
        return [SavedSearch(name, query_from_fields(json.loads(query))) for name, query in rows]

    def save(self, name: str, query: Query) -> Undo:
        """Replaces one of the same name."""
        query.check_limits()
        known, text = self._id(name), json.dumps(query_to_fields(query))
        old = [each for each in self.all() if self._id(each.name) == known]
        self._catalog.write(
            "INSERT OR REPLACE INTO searches VALUES (?, ?, ?)", known, self._clean(name), text
        )
        return Undo(lambda: self.save(*old[0]) if old else self.delete(name))

    def delete(self, name: str) -> Undo:
        [old] = [each for each in self.all() if self._id(each.name) == self.id_of(name)]
        self._catalog.write("DELETE FROM searches WHERE id = ?", self.id_of(name))
        return Undo(lambda: self.save(*old))

    def follow_icon(self, old: str, new: str) -> None:
        """After a taught icon is renamed."""

        def renamed(query: Query) -> Query:
            layout = tuple(
                tuple(
                    t if t.typed or t.icon.casefold() != old.casefold() else replace(t, icon=new)
                    for t in terms
                )
                for terms in query.layout
            )
            return replace(query, layout=layout)

        self._rewrite(renamed)

    def follow_album(self, old: str, new: str) -> None:
        def renamed(query: Query) -> Query:
            is_it = (query.filters.album or "").casefold() == old.casefold()
            return replace(query, filters=replace(query.filters, album=new)) if is_it else query

        self._rewrite(renamed)

    def _rewrite(self, change: Callable[[Query], Query]) -> None:
        for name, query in self.all():
            if change(query) != query:
                self.save(name, change(query))
