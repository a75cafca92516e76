"""The middle of the window: the search bar, a heading, and the thumbnails or why there are none."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSlider, QStackedWidget, QWidget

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
from ssrdesk.gui.results.scrubber import Scrubber
from ssrdesk.gui.search.bar import SearchBar
from ssrdesk.gui.search.offer import PassOffer
from ssrdesk.gui.state.display import LARGEST_THUMBNAIL, SMALLEST_THUMBNAIL, THUMBNAIL_STEP
from ssrdesk.gui.workspace import Workspace
from ssrdesk.passes.words import WORDS
from ssrdesk.query.model import Filters, Query
from ssrdesk.query.subject import TYPED


class ResultsPane(QFrame):
    def __init__(self, workspace: Workspace, actions: Actions, view_bars: dict[str, QWidget]) -> None:
        super().__init__()
        self._workspace, self.view_bars = workspace, view_bars
        self.title, self.detail = label(role="heading"), ElidedLabel("muted")
        self._clear = tool_button(actions["all_photos"], with_text=True)
        self._save = tool_button(actions["save_search"])
        on_selection = ("find_similar", "favourite", "add_to_album", "export")
        self._tools = frame(row(*(tool_button(actions[name]) for name in on_selection), spacing=0))
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(SMALLEST_THUMBNAIL, LARGEST_THUMBNAIL)
        self.slider.setSingleStep(10)
        self.slider.setPageStep(THUMBNAIL_STEP)
        workspace.display.thumbnail_size.follow(self.slider.setValue)
        self.slider.valueChanged.connect(workspace.display.thumbnail_size.set)
        self.slider.setFixedWidth(84)
        self.slider.setAccessibleName("Thumbnail size")
        self.slider.setToolTip("Thumbnail size")
        buttons = row(self._tools, self._save, tool_button(actions["slideshow"]), self._clear, spacing=0)
        header = frame(
            row(self.title, self.detail, buttons, self.slider, spacing=8, margins=(16, 4, 16, 4)), "bar"
        )
        self.bar, self.offer = SearchBar(workspace, actions), PassOffer(workspace)

        self.grid = PhotoGrid(workspace, actions)
        self.notice = Notice(actions)
        self._body = QStackedWidget()
        self.scrubber = Scrubber(self.grid)
        self._photos = frame(row(self.grid, self.scrubber, spacing=0))
        self._body.addWidget(self._photos)
        self._body.addWidget(self.notice)
        layout = column(self.bar, header, self.offer, *view_bars.values(), self._body)
        layout.setStretchFactor(self._body, 1)
        self.setLayout(layout)
        self.setProperty("role", "page")
        self.setMinimumWidth(460)
        for event in (
            workspace.navigation.view.changed,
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
        self._save.setVisible(photos.ranked or filtered)
        self._tools.setVisible(len(photos.selected_ids()) > 0)
        for name, bar in self.view_bars.items():
            bar.setVisible(photos.view is not None and photos.view.name == name and photos.matches > 0)
        if view := self._workspace.navigation.view.value:
            title, detail = view.title, count(photos.matches, "photo")
            if photos.view is not view:
                detail = "Looking…"
            elif photos.sections:
                detail = count(len(photos.sections.starts), view.section_noun)
        elif not photos.ranked:
            title, detail = count(photos.matches, "photo") if filtered else "All photos", ""
        elif results is None:
            title, detail = "Search", ""
        else:
            title, detail = count(photos.matches, "match", "matches"), ""
            if photos.only_closest:
                title, detail = "The closest photos", "None matches well"
            if results.searched < results.total:
                detail = f"Searched {results.searched:,} of {count(results.total, 'photo')} so far"
        self.title.setText(title)
        self.detail.setText(detail)
        empty = photos.query is not None and not len(photos.ids)
        had_focus = self.grid.hasFocus() or self.notice.hasFocus()
        if empty:
            self._explain_emptiness()
        self._body.setCurrentWidget(self.notice if empty else self._photos)
        if had_focus:  # or hiding the grid would hand the keys to the words box
            (self.notice if empty else self.grid).setFocus()

    def _explain_emptiness(self) -> None:
        photos, say = self._workspace.photos, self.notice.say
        query, words_on = photos.query or Query(), self._workspace.passes.is_on(WORDS.name)
        if photos.view and photos.results:
            say(photos.view.symbol, *photos.view.when_empty)
        elif (
            photos.results
            and query.filters.album
            and query == Query(filters=Filters(album=query.filters.album))
        ):
            say(
                "album",
                "This album is empty",
                "Drag photos onto it in the sidebar, or select some and press A.",
            )
        elif photos.results and query == Query(filters=Filters(favourites=True)):
            say("heart", "No favourites yet", "Select a photo and press F.")
        elif photos.results is None and not words_on and any(each.kind == TYPED for each in query.subjects):
            say("words", "Typed icons need words", "Turn words on, or delete the typed box.", "offer_words")
        elif photos.results is None:
            say("warning", "This search cannot be done", printable(photos.error or ""))
        elif not photos.results.total and query.filters != Filters():
            say(
                "filter",
                "No photos pass the filters",
                "Click a filter above to take it away.",
                "clear_filters",
            )
        elif not photos.results.total and self._workspace.indexing.running:
            say("folder", "Looking for photos…", "They appear here as they are found.")
        elif not photos.results.total:
            say("folder", "No photos found", "There are no readable photos in your folders.", "add_folder")
        elif not photos.results.searched:
            say("search", "Nothing is indexed yet", "Photos can be searched once indexing has reached them.")
        else:
            say("search", "Nothing matches", _advice(query, words_on), "weaker" if photos.weaker else None)


def _advice(query: Query, words_on: bool) -> str:
    if query.words and not words_on:
        return "With words off, only icon names, captions, tags and file names are searched."
    if query.filters.category and not query.describes:
        return "Try a more general category, or fewer filters."
    if query.terms:
        return "Try other boxes, fewer icons or a more general icon."
    if query.keywords:
        return "Try fewer keywords."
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
