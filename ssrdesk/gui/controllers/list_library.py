"""Counts what the sidebar lists, off the GUI thread."""

import calendar
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

from ssrdesk.gui.state.entries import Entry
from ssrdesk.gui.state.view import ViewModel
from ssrdesk.library import Facets, Library
from ssrdesk.query.vocabulary import BUILT_IN, Icon, Vocabulary


@dataclass(frozen=True)
class Listed:
    entries: tuple[Entry, ...] = ()
    albums: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)


def list_library(library: Library, known_icons: set[str], views: Iterable[ViewModel]) -> Listed:
    facets, albums, vocabulary = library.facets(), library.albums.all(), library.vocabulary()
    album_entries = [Entry("album", name, "album", photos, {"album": name}) for name, photos in albums]
    sections: dict[tuple[str, str], Iterable[Entry]] = {
        ("Albums", "album"): [*album_entries, Entry("new_album", "New album…", "add")],
        ("Searches", "bookmark"): [
            Entry("search", name, "search", query=vocabulary.by_ids(query))
            for name, query in library.searches.all()
        ],
        ("Dates", "calendar"): _years(facets),
        ("Places", "place"): _countries(facets),
        ("Categories", "cells"): _categories(vocabulary, known_icons),
        ("Tags", "tag"): [Entry("tag", tag, "", n, {"tag": tag}) for tag, n in facets.tags.items()],
        ("Folders", "folder"): _folders(facets, library.folders()),
    }
    entries = [
        Entry("all", "All photos", "photo", facets.total),
        Entry("favourites", "Favourites", "heart", facets.favourites, {"favourites": True}),
        *(Entry("view", view.title, view.symbol, view=view) for view in views),
    ]
    for (name, symbol), children in sections.items():
        entries.append(
            Entry("section", name, symbol, children=tuple(children) or (Entry("note", "None yet"),))
        )
    return Listed(tuple(entries), [album.name for album in albums], list(facets.tags))


def _years(facets: Facets) -> Iterable[Entry]:
    years: dict[int, list[Entry]] = defaultdict(list)
    for (year, month), photos in facets.months.items():
        span = {
            "since": date(year, month, 1),
            "until": date(year, month, calendar.monthrange(year, month)[1]),
        }
        years[year].append(Entry("date", calendar.month_name[month], "", photos, span))
    for year, months in years.items():
        yield _holding("date", str(year), {"since": date(year, 1, 1), "until": date(year, 12, 31)}, months)


def _countries(facets: Facets) -> Iterable[Entry]:
    countries: dict[str, list[Entry]] = defaultdict(list)
    for (country, town), photos in sorted(facets.places.items()):
        countries[country].append(Entry("place", town, "", photos, {"country": country, "town": town}))
    for country, towns in countries.items():
        yield _holding("place", country, {"country": country, "town": None}, towns)


def _holding(kind: str, name: str, narrows: dict[str, Any], children: list[Entry]) -> Entry:
    return Entry(
        kind, name, "", sum(each.photos or 0 for each in children), narrows, children=tuple(children)
    )


def _categories(vocabulary: Vocabulary, known: set[str]) -> Iterable[Entry]:
    def entry(icon: Icon) -> Entry:
        kinds = tuple(entry(each) for each in vocabulary.children(icon) if each.name in known)
        category = icon.subject if icon.id else icon.name
        return Entry("category", icon.label, narrows={"category": category}, icon=icon, children=kinds)

    return [
        entry(icon)
        for icon in vocabulary
        if not icon.parent and (icon.name in known or (icon not in BUILT_IN and known))
    ]


def _folders(facets: Facets, roots: list[Path]) -> Iterable[Entry]:
    photos, inside = Counter[Path](), defaultdict[Path, set[Path]](set)
    for folder, number in facets.folders.items():
        for each in (folder, *folder.parents):
            photos[each] += number
            if each != each.parent:
                inside[each.parent].add(each)

    def entry(folder: Path, kind: str = "folder") -> Entry:
        children = tuple(map(entry, sorted(inside[folder], key=lambda each: each.name.casefold())))
        return Entry(
            kind, folder.name or str(folder), "", photos[folder], {"folder": folder}, children=children
        )

    return [*(entry(root, "root") for root in roots), Entry("add_folder", "Add folder…", "add")]
