import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ssrdesk.organise.named import NamedRows
from ssrdesk.organise.undo import Undo
from ssrdesk.query.json_form import query_from_fields, query_to_fields
from ssrdesk.query.model import Query
from ssrdesk.query.subject import Subject
from ssrdesk.query.vocabulary import Icon, Vocabulary
from ssrdesk.store.catalog import Catalog


class SavedSearch(NamedTuple):
    name: str
    query: Query


class SavedSearches(NamedRows):
    """A saved search is its query, so it stays current as photos arrive.

    Icons are stored by name, with a note of the subject that each of the user's own stood for. So they
    are read back under whatever name that has now, or else under the last.
    """

    noun = "saved search"

    def __init__(self, catalog: Catalog, vocabulary: Callable[[], Vocabulary]) -> None:
        self._table = self._searches = catalog.searches
        self._vocabulary = vocabulary

    def all(self) -> list[SavedSearch]:
        vocabulary = self._vocabulary()
        return [SavedSearch(name, _read(stored, vocabulary)) for name, stored in self._searches.all()]

    def save(self, name: str, query: Query) -> Undo:
        """Replaces one of the same name."""
        query.check_limits()
        vocabulary = self._vocabulary()
        query = vocabulary.spelled_out(query)
        fields = query_to_fields(vocabulary.by_names(query))
        query_from_fields(fields)  # one that could not be read back would take the whole list with it
        icons = filter(None, map(vocabulary.lookup, query.subjects))
        fields["subjects"] = {icon.name: icon.subject for icon in icons if icon.id}
        old = self._named(name)
        self._searches.put(self._id(name), self._clean(name), json.dumps(fields))
        return Undo(lambda: self.save(*old) if old else self.delete(name))

    def delete(self, name: str) -> Undo:
        search_id, old = self.id_of(name), self._named(name)
        assert old
        self._searches.delete(search_id)
        return Undo(lambda: self.save(*old))

    def _named(self, name: str) -> SavedSearch | None:
        return next((each for each in self.all() if _same(each.name, self._clean(name))), None)


def follow_album(catalog: Catalog, old: str, new: str) -> None:
    def renamed(query: Query) -> Query:
        album = new if _same(query.filters.album, old) else query.filters.album
        return replace(query, filters=replace(query.filters, album=album))

    _rewrite(catalog, renamed)


def follow_files(catalog: Catalog, new_path: Callable[[Path], Path]) -> None:
    """After photos or folders have moved."""

    def moved(query: Query) -> Query:
        like, unlike = (tuple(map(new_path, paths)) for paths in (query.like, query.unlike))
        folder = query.filters.folder and new_path(query.filters.folder)
        return replace(query, like=like, unlike=unlike, filters=replace(query.filters, folder=folder))

    _rewrite(catalog, moved)


def _read(stored: str, vocabulary: Vocabulary) -> Query:
    fields = json.loads(stored)
    notes = fields.pop("subjects", {})
    meant = {Subject.of(name.casefold()): Subject(*subject) for name, subject in notes.items()}
    as_saved = Vocabulary([*vocabulary, *(Icon(name, "", is_thing=True) for name in notes)])

    def as_now(subject: Subject) -> Subject:
        noted = meant.get(subject._replace(id=subject.id.casefold()))
        icon = noted and vocabulary.lookup(noted)
        return Subject.of(icon.name) if icon else subject

    return as_saved.spelled_out(query_from_fields(fields)).with_subjects(as_now)


def _rewrite(catalog: Catalog, change: Callable[[Query], Query]) -> None:
    ids = {name: search_id for search_id, name in catalog.searches.names().items()}
    for name, stored in catalog.searches.all():
        fields = json.loads(stored)
        subjects, query = fields.pop("subjects", {}), query_from_fields(fields)
        if change(query) != query:
            changed = query_to_fields(change(query)) | {"subjects": subjects}
            catalog.searches.put(ids.get(name), name, json.dumps(changed))


def _same(name: str | None, other: str) -> bool:
    return name is not None and name.casefold() == other.casefold()
