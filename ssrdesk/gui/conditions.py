"""The states that decide which commands apply."""

from ssrdesk.gui.state.navigation import Page
from ssrdesk.gui.workspace import Workspace


def viewing(w: Workspace) -> bool:
    return w.navigation.viewing


def browsing(w: Workspace) -> bool:
    return w.navigation.page.value is Page.BROWSER


def editing(w: Workspace) -> bool:
    return browsing(w) and not w.editor.in_gesture


def can_draw(w: Workspace) -> bool:
    return editing(w) and bool(w.engine.icons)


def has_photos(w: Workspace) -> bool:
    return viewing(w) or (editing(w) and len(w.photos.selected_ids()) > 0)


def has_one_photo(w: Workspace) -> bool:
    return viewing(w) or (editing(w) and len(w.photos.selected_ids()) == 1)
