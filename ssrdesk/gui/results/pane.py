"""The left-hand side: the search bar, a heading, and the thumbnails or the reason that there are none."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSlider, QStackedWidget

from ssrdesk.gui.actions import Actions
from ssrdesk.gui.look.text import count, printable
from ssrdesk.gui.look.widgets import (
    STRETCH,
    ElidedLabel,
    Symbol,
    column,
    frame,
    label,
    push_button,
    row,
    tool_button,
)
from ssrdesk.gui.results.grid import PhotoGrid
from ssrdesk.gui.search.bar import SearchBar
from ssrdesk.gui.search.words_box import WordsOffer
from ssrdesk.gui.workspace import Workspace
from ssrdesk.query.model import Filters, Query

DEFAULT_SIZE = 170


class ResultsPane(QFrame):
    bar: SearchBar

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace = workspace
        self.title, self.detail = label(role="heading"), ElidedLabel("muted")
        self._clear = tool_button(actions["all_photos"], with_text=True)
        self._similar = tool_button(actions["find_similar"], with_text=True)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(80, 480)
        self.slider.setSingleStep(10)
        self.slider.setPageStep(40)
        self.slider.setValue(DEFAULT_SIZE)
        self.slider.setFixedWidth(110)
        self.slider.setAccessibleName("Thumbnail size")
        self.slider.setToolTip("Thumbnail size")
        add_folder = tool_button(actions["add_folder"])
        parts = (
            self.title,
            self.detail,
            self._similar,
            self._clear,
            add_folder,
            Symbol("photo", 16),
            self.slider,
        )
        header = frame(row(*parts, spacing=8, margins=(16, 4, 16, 4)), "bar")
        self.bar, self.offer = SearchBar(workspace, actions), WordsOffer(workspace, actions)

        self.grid = PhotoGrid(workspace, actions, DEFAULT_SIZE)
        self.slider.valueChanged.connect(self.grid.set_size)
        self.notice = Notice(actions)
        self._body = QStackedWidget()
        self._body.addWidget(self.grid)
        self._body.addWidget(self.notice)
        layout = column(self.bar, header, self.offer, self._body)
        layout.setStretchFactor(self._body, 1)
        self.setLayout(layout)
        self.setProperty("role", "page")
        self.setMinimumWidth(460)
        for event in (
            workspace.photos.changed,
            workspace.photos.selection_changed,
            workspace.indexing.changed,
        ):
            event.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        photos = self._workspace.photos
        results = photos.results
        filtered = photos.query is not None and photos.query.filters != Filters()
        self._clear.setVisible(photos.ranked or filtered)
        self._similar.setVisible(len(photos.selected_ids()) > 0)
        if not photos.ranked:
            title, detail = count(photos.matches, "photo") if filtered else "All photos", ""
        elif results is None:
            title, detail = "Search", ""
        else:
            title, detail = count(photos.matches, "match", "matches"), ""
            if results.searched < results.total:
                detail = f"Searched {results.searched:,} of {count(results.total, 'photo')} so far"
        self.title.setText(title)
        self.detail.setText(detail)
        empty = photos.query is not None and not len(photos.ids)
        if empty:
            self._explain_emptiness()
        self._body.setCurrentWidget(self.notice if empty else self.grid)

    def _explain_emptiness(self) -> None:
        photos, say = self._workspace.photos, self.notice.say
        query, words = photos.query or Query(), self._workspace.words
        if photos.results is None and not words.on and any(term.typed for term in query.terms):
            say("words", "Typed icons need words", "Turn words on, or delete the typed box.", "offer_words")
        elif photos.results is None:
            say("warning", "This search cannot be done", printable(photos.error or ""))
        elif not photos.results.total and query.filters != Filters():
            say("filter", "No photos pass the filters", "Try wider dates or fewer filters.", "clear_filters")
        elif not photos.results.total and self._workspace.indexing.running:
            say("folder", "Looking for photos…", "They appear here as they are found.")
        elif not photos.results.total:
            say("folder", "No photos found", "There are no readable photos in your folders.", "add_folder")
        elif not photos.results.searched:
            say("search", "Nothing is indexed yet", "Photos can be searched once indexing has reached them.")
        else:
            say("search", "Nothing matches", _advice(query, words.on), "weaker" if photos.weaker else None)


def _advice(query: Query, words_on: bool) -> str:
    if query.words and not words_on:
        return "With words off, only icon names, captions, tags and file names are searched."
    if query.terms:
        return "Try other boxes, fewer icons or a more general icon."
    return "Try other words, or fewer." if query.words else "Try other examples."


class Notice(QFrame):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._symbol = Symbol("search", 56, "faint")
        self.title, self.text = label(role="title"), label(role="muted", wrap=True)
        for each in (self.title, self.text):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.buttons = {
            "add_folder": push_button("Add a folder…", actions["add_folder"]),
            "weaker": push_button("Show the closest photos", actions["weaker"]),
            "clear_filters": push_button("Clear the filters", actions["clear_filters"]),
            "offer_words": push_button("Turn on words…", actions["offer_words"]),
        }
        symbol, buttons = row(STRETCH, self._symbol, STRETCH), row(STRETCH, *self.buttons.values(), STRETCH)
        self.setLayout(
            column(
                STRETCH, symbol, self.title, self.text, buttons, STRETCH, spacing=12, margins=(48, 0, 48, 48)
            )
        )

    def say(self, symbol: str, title: str, text: str, command: str | None = None) -> None:
        self._symbol.set_name(symbol)
        self.title.setText(title)
        self.text.setText(text)
        for name, button in self.buttons.items():
            button.setVisible(name == command)
