"""Keeps the photos on show in step with the search, or with the view that is shown instead."""

from functools import partial

from ssrdesk.changes import CatalogChange
from ssrdesk.gui.controllers.engine import EngineChoice
from ssrdesk.gui.controllers.lane import Job, Lane
from ssrdesk.gui.state.editor import QueryEditor
from ssrdesk.gui.state.photo_list import PhotoList
from ssrdesk.gui.state.search import Search
from ssrdesk.gui.state.sections import Sections, by_month
from ssrdesk.gui.state.view import ViewModel
from ssrdesk.gui.state.watched import Watched
from ssrdesk.library import Library, Results
from ssrdesk.query.model import Query


class Searcher:
    def __init__(
        self,
        library: Library,
        engine: EngineChoice,
        editor: QueryEditor,
        search: Search,
        view: Watched[ViewModel | None],
        photos: PhotoList,
        lane: Lane,
    ) -> None:
        self._library, self._engine, self._editor, self._lane = library, engine, editor, lane
        self._search, self._view, self._photos = search, view, photos
        self._asked: Query | None = None
        search.changed.connect(self._follow_query)
        for event in (search.order.changed, view.changed, engine.chosen):
            event.connect(self.ask)

    def show(self, view: ViewModel | None) -> None:
        """Clears the search. None then shows all photos."""
        self._editor.start_over()
        self._view.set(view)

    def follow(self, change: CatalogChange) -> None:
        if change.aspects & (self._view.value or self._search.question).depends_on:
            self.ask()

    def ask(self) -> None:
        query = self._asked = self._search.question
        engine, order, view = self._engine.name, self._search.order.value, self._view.value
        by_date = self._search.effective_order != "best"

        def find() -> tuple[Results, Sections | None]:
            if view:
                return view.find(self._library)
            results = self._library.search(query, engine, order)
            return results, by_month(results) if by_date else None

        answer = partial(self._photos.answer, query, order=order, view=view)
        self._lane.replace(
            Job(find, lambda found: answer(found[0], sections=found[1]), partial(answer, None))
        )

    def _follow_query(self) -> None:
        if self._search.question != self._asked:
            self._view.set(None) if self._view else self.ask()
