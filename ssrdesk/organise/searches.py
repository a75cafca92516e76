import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ssrdesk.organise.named import NamedRows
from ssrdesk.organise.undo import Undo
from ssrdesk.query.json_form import query_from_fields, query_to_fields
from ssrdesk.query.model import Query, Term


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
        fields = query_to_fields(query)
        query_from_fields(fields)  # one that could not be read back would take the whole list with it
        known, old = self._id(name), self._named(name)
        sql = "INSERT OR REPLACE INTO searches VALUES (?, ?, ?)"
        self._catalog.write(sql, known, self._clean(name), json.dumps(fields))
        return Undo(lambda: self.save(*old[0]) if old else self.delete(name))

    def delete(self, name: str) -> Undo:
        old = self._named(name)
        self._catalog.write("DELETE FROM searches WHERE id = ?", self.id_of(name))
        return Undo(lambda: self.save(*old[0]))

    def follow_icon(self, old: str, new: str) -> None:
        """After a taught icon is renamed."""

        def follow(term: Term) -> Term:
            return replace(term, icon=new) if not term.typed and _same(term.icon, old) else term

        def renamed(query: Query) -> Query:
            layout = tuple(tuple(map(follow, conjunct)) for conjunct in query.layout)
            category = new if _same(query.filters.category, old) else query.filters.category
            return replace(query, layout=layout, filters=replace(query.filters, category=category))

        self._rewrite(renamed)

    def follow_album(self, old: str, new: str) -> None:
        def renamed(query: Query) -> Query:
            album = new if _same(query.filters.album, old) else query.filters.album
            return replace(query, filters=replace(query.filters, album=album))

        self._rewrite(renamed)

    def follow_files(self, new_place: Callable[[Path], Path]) -> None:
        """After photos or folders have moved."""

        def moved(query: Query) -> Query:
            like, unlike = (tuple(map(new_place, paths)) for paths in (query.like, query.unlike))
            folder = query.filters.folder and new_place(query.filters.folder)
            return replace(query, like=like, unlike=unlike, filters=replace(query.filters, folder=folder))

        self._rewrite(moved)

    def _named(self, name: str) -> list[SavedSearch]:
        """One, or none."""
        return [each for each in self.all() if _same(each.name, self._clean(name))]

    def _rewrite(self, change: Callable[[Query], Query]) -> None:
        for name, query in self.all():
            if change(query) != query:
                self.save(name, change(query))


def _same(name: str | None, other: str) -> bool:
    return name is not None and name.casefold() == other.casefold()
