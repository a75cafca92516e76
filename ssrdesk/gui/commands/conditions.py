"""The states of the window that decide which commands apply."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ssrdesk.gui.window import MainWindow


def viewing(w: "MainWindow") -> bool:
    return w.pages.currentWidget() is w.viewer


def browsing(w: "MainWindow") -> bool:
    return w.pages.currentWidget() is w.browser


def editing(w: "MainWindow") -> bool:
    return browsing(w) and not w.editor.in_gesture


def has_photos(w: "MainWindow") -> bool:
    return viewing(w) or (editing(w) and len(w.workspace.photos.selected_ids()) > 0)


def has_one_photo(w: "MainWindow") -> bool:
    return viewing(w) or (editing(w) and len(w.workspace.photos.selected_ids()) == 1)
