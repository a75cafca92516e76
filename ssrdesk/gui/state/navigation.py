"""Where the user is: on which page, in which view, and at which photo of the viewer."""

from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.gui.state.display import Display
from ssrdesk.gui.state.entries import NO_ENTRY
from ssrdesk.gui.state.event import Event
from ssrdesk.gui.state.photo_list import PhotoList
from ssrdesk.gui.state.view import ViewModel
from ssrdesk.gui.state.watched import Watched


class Page(Enum):
    WELCOME = auto()
    BROWSER = auto()
    VIEWER = auto()


class Navigation:
    def __init__(self, photos: PhotoList, display: Display) -> None:
        self.changed: Event[[]] = Event()  # anything here
        self.moved: Event[[]] = Event()  # the viewer has come to a photo
        self.returned: Event[[int]] = Event()  # from the viewer to the browser, at this row
        self.page = Watched(Page.WELCOME)
        self.view: Watched[ViewModel | None] = Watched(None)  # None shows the search
        self.entry = Watched(NO_ENTRY)  # of the sidebar: the one that the keyboard, or a context menu, is on
        self.teaching = Watched(False)
        self.slideshow = Watched(False)
        self.full_screen = Watched(False)
        self.ids: Array = np.zeros(1, np.int64)  # as when the viewer opened: indexing does not reorder them
        self.row = 0
        self._photos, self._display = photos, display
        self._was_full_screen = False  # before the slideshow
        self._information_when_bare = False
        for each in (self.page, self.full_screen):
            each.changed.connect(self._forget_information_when_bare)
        for watched in (self.page, self.view, self.entry, self.teaching, self.slideshow, self.full_screen):
            watched.changed.connect(self.changed.emit)
        self.moved.connect(self.changed.emit)

    @property
    def viewing(self) -> bool:
        return self.page.value is Page.VIEWER

    @property
    def bare(self) -> bool:
        """In full screen, the viewer's photo has the screen to itself."""
        return self.viewing and self.full_screen.value

    @property
    def photo_id(self) -> int:
        return int(self.ids[self.row])

    @property
    def shows_information(self) -> bool:
        wanted = self._information_when_bare if self.bare else self._display.information.value
        return self.viewing and wanted

    def chosen_ids(self) -> list[int]:
        """The photos that a command applies to."""
        return [self.photo_id] if self.viewing else self._photos.selected_ids().tolist()

    def set_has_folders(self, has_folders: bool) -> None:
        if not has_folders:
            self.close_viewer()
            self.page.set(Page.WELCOME)
        elif self.page.value is Page.WELCOME:
            self.page.set(Page.BROWSER)

    def open_viewer(self, only: Array | None = None) -> None:
        """On all the photos on show, from the chosen one; or on only these, from the first."""
        photos, row = self._photos, None
        if only is None and len(chosen := photos.selected_ids()):
            on_cursor = photos.current is not None and photos.is_selected(photos.current)
            row = photos.row_of(photos.current if on_cursor else int(chosen[0]))
        self.ids, self.row = photos.ids if only is None else only, row or 0
        self.page.set(Page.VIEWER)
        self.moved.emit()

    def close_viewer(self) -> None:
        if not self.viewing:
            return
        self.stop_slideshow()
        self.teaching.set(False)
        self.page.set(Page.BROWSER)
        if (row := self._photos.row_of(self.photo_id)) is not None:
            if not self._photos.is_selected(self.photo_id):
                self._photos.select_only(self.photo_id)
            self.returned.emit(row)

    def can_step(self, step: int) -> bool:
        return self.viewing and 0 <= self.row + step < len(self.ids)

    def step(self, step: int) -> None:
        """Round from the last to the first, for the slideshow."""
        self.row = (self.row + step) % len(self.ids)
        self.moved.emit()

    def leave_out(self, photo_ids: Sequence[int]) -> None:
        """The viewer moves on from these, as when they have gone to the trash."""
        if not self.viewing:
            return
        gone = np.isin(self.ids, photo_ids)
        if gone.all():
            self.close_viewer()
        elif gone.any():
            self.ids = self.ids[~gone]
            self.row = min(self.row - int(gone[: self.row].sum()), len(self.ids) - 1)
            self.moved.emit()

    def go_back(self) -> None:
        if self.slideshow:
            self.stop_slideshow()
        elif self.teaching:
            self.teaching.set(False)
        elif self.full_screen:
            self.full_screen.set(False)
        else:
            self.close_viewer()

    def toggle_information(self) -> None:
        self._information_when_bare = shown = not self.shows_information
        self._display.information.set(shown)
        if not self.viewing:
            self.open_viewer()
        self.changed.emit()

    def start_slideshow(self) -> None:
        """Of the selection if there are several. Else of the matches, unless it starts among the weaker."""
        selected = self._photos.selected_ids()
        if not self.viewing:
            self.open_viewer(selected if len(selected) > 1 else None)
        if not np.array_equal(self.ids, selected):
            self._keep_to_matches()
        self.teaching.set(False)
        self._was_full_screen = self.full_screen.value
        self.slideshow.set(True)
        self.full_screen.set(True)

    def stop_slideshow(self) -> None:
        if self.slideshow:
            self.slideshow.set(False)
            self.full_screen.set(self._was_full_screen)

    def _keep_to_matches(self) -> None:
        matching = np.isin(self.ids, self._photos.matching_ids)
        if matching[self.row]:
            self.leave_out(self.ids[~matching].tolist())

    def _forget_information_when_bare(self) -> None:
        self._information_when_bare = False
