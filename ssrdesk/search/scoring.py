"""The truth of each part of a query, for every photo of the library."""

from collections.abc import Callable, Hashable, Iterator
from typing import Literal

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.engines.protocol import Engine, Pass
from ssrdesk.engines.registry import words_pass
from ssrdesk.engines.sources import Sources
from ssrdesk.errors import UserError
from ssrdesk.query import fuzzy
from ssrdesk.query.model import Query, Term
from ssrdesk.query.vocabulary import Vocabulary
from ssrdesk.search.text import Texts, split_words
from ssrdesk.store.catalog import Catalog
from ssrdesk.text import fold

Kind = Literal["term", "examples", "words", "keywords"]
NAMED = 0.8  # the least truth of a photo whose own text has all the words


class Scorer:
    """Each truth has a value for every photo of the listing: NaN where indexing has not reached it."""

    def __init__(self, engine: Engine, sources: Sources, vocabulary: Vocabulary, catalog: Catalog) -> None:
        self._engine, self._sources, self._vocabulary, self._catalog = engine, sources, vocabulary, catalog

    def score(self, query: Query) -> Array:
        truths = [truth for *_, truth in self.other_parts(query)]
        if query.terms:
            truths.append(fuzzy.layout_truth(query.layout, self.term_truth))
        return fuzzy.all_of(truths) if truths else np.ones(len(self._sources.listing.ids), np.float32)

    def other_parts(self, query: Query) -> Iterator[tuple[Kind, str, Array]]:
        """The parts besides the layout, each with a label."""
        engine, sources = self._engine, self._sources
        if keywords := tuple(keyword.strip().lower() for keyword in query.keywords):
            truth = self._truth(engine, keywords, lambda: engine.keywords_truth(keywords, sources))
            yield "keywords", ", ".join(keywords), truth
        if query.like or query.unlike:
            examples = Query(like=query.like, unlike=query.unlike, similar=query.similar)
            files = sources.versions(query.like + query.unlike)
            key = examples, files, sources.lessons, sources.words_cover(engine)
            truth = self._truth(engine, key, lambda: engine.example_truth(examples, sources))
            yield "examples", "Examples", truth
        if words := " ".join(query.words.split()):
            yield "words", f"“{words}”", self._words_truth(words)

    def term_truth(self, term: Term) -> Array:
        engine, sources = self._engine, self._sources
        if term.typed:
            if not sources.words_on:
                raise UserError(f"“{term.icon}” needs search by words. Turn it on: ssrdesk index --words")
            words = words_pass()
            return self._truth(
                words, term, lambda: words.typed_truth(term.icon, term.box, sources.indexed(words))
            )
        icon = self._vocabulary.find(term.icon)
        if not engine.knows(icon):
            engine.refuse(f"find the icon {icon.name}")
        return self._truth(
            engine, (term, sources.lessons), lambda: engine.icon_truth(icon, term.box, sources)
        )

    def _truth(self, source: Pass, key: Hashable, compute: Callable[[], Array]) -> Array:
        """Remembered, so that while one rectangle is dragged the other parts are not scored again."""
        photos = self._sources.indexed(source)
        return photos.truths(key, lambda: photos.spread(compute() if len(photos) else np.empty(0)))

    def _words_truth(self, text: str) -> Array:
        """What a photo shows, or its own text, may say the words."""
        texts = self._catalog.database.remember(Texts, lambda: Texts(self._catalog))
        ids, words = self._sources.listing.ids, words_pass()
        named = {word: np.isin(ids, texts.ids_with(word)) for word in split_words(text)}
        all_named, by_icons = np.zeros(len(ids), bool), np.zeros(len(ids), np.float32)
        if named:
            all_named = fuzzy.all_of(named.values())
            by_icons = fuzzy.all_of(
                np.fmax(NAMED * found, self._icon_named(word)) for word, found in named.items()
            )
        shown = by_icons
        if self._sources.words_on:
            photos = self._sources.indexed(words)
            seen = self._truth(words, text, lambda: words.words_truth(text, photos))
            taught = any(fold(icon.name) in named for icon in self._vocabulary if icon.taught)
            if taught:
                shown = np.fmax(seen, by_icons)
            else:
                shown = np.where(np.isnan(seen) & (by_icons >= 0.5), by_icons, seen)
        return np.where(all_named, NAMED + (1 - NAMED) * np.nan_to_num(shown), shown).astype(np.float32)

    def _icon_named(self, word: str) -> Array:
        """The truth, anywhere in the photo, of the icons that go by this word."""
        forms = {word, word.removesuffix("s"), f"{word}s"}
        known = [icon for icon in self._vocabulary if self._engine.knows(icon)]
        icons = [icon for icon in known if fold(icon.label) in forms]
        icons = icons or [icon for icon in known if forms & set(icon.also.split())]
        nothing = np.zeros(len(self._sources.listing.ids), np.float32)
        return fuzzy.any_of([nothing, *(self.term_truth(Term(icon.name)) for icon in icons)])
