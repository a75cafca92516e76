"""The commands for indexing, history, the viewer and the window itself."""

from functools import partial

from ssrdesk.gui import dialogs
from ssrdesk.gui.actions import Command, Dialog
from ssrdesk.gui.conditions import browsing, editing, has_photos, viewing
from ssrdesk.gui.state.requests import Request
from ssrdesk.gui.workspace import Workspace


def _theme(text: str, choice: str) -> Command:
    return Command(
        text,
        lambda w: w.display.theme.set(choice),
        checked=lambda w: w.display.theme.value == choice,
        group="theme",
    )


def _zoom(steps: int, w: Workspace) -> None:
    if viewing(w):
        w.requests[Request.ZOOM_IN if steps > 0 else Request.ZOOM_OUT].emit()
    else:
        w.display.resize_thumbnails(steps)


def _toggle_slideshow(w: Workspace) -> None:
    w.navigation.stop_slideshow() if w.navigation.slideshow else w.navigation.start_slideshow()


def _toggle_reason_boxes(w: Workspace) -> None:
    w.display.reason_boxes.set(not (w.display.reason_boxes and w.display.reasons))
    w.display.reasons.set(True)


# fmt: off
COMMANDS = {
    "add_folder": Command(
        "&Add Folder…", Dialog(dialogs.add_folder), ("Ctrl+O",), "folder-add",
        "Add a folder of photos to the library"),
    "rescan": Command(
        "&Look for New Photos", lambda w: w.indexing.start(), ("F5",), tip="Bring the index up to date",
        enabled=lambda w: w.folders.paths),
    "pause": Command(
        "&Pause Indexing", lambda w: w.indexing.set_paused(True), symbol="pause", short="Pause",
        enabled=lambda w: w.indexing.running and not w.indexing.paused),
    "resume": Command(
        "&Resume Indexing", lambda w: w.indexing.set_paused(False), symbol="resume", short="Resume",
        enabled=lambda w: w.indexing.paused),
    "model_folder": Command(
        "Choose &Model Folder…", Dialog(dialogs.choose_model_folder),
        tip="Use a copy of the model that was downloaded elsewhere", enabled=lambda w: w.folders.paths),
    "problems": Command(
        "&Unreadable Files…", Request.SHOW_PROBLEMS, symbol="warning",
        tip="List the files that could not be read, and why", enabled=lambda w: w.problems.photos),
    "retry_failed": Command("Retry", lambda w: w.problems.retry(), tip="Read the unreadable files again"),
    "folders": Command("F&olders…", Request.SHOW_FOLDERS),
    "settings": Command("&Settings…", Request.SHOW_SETTINGS, ("Ctrl+,",)),
    "quit": Command("&Quit", Request.QUIT, ("Ctrl+Q",)),
    "undo": Command(
        "&Undo", lambda w: w.editor.undo(), ("Ctrl+Z",), "undo", enabled=lambda w: w.editor.can_undo),
    "redo": Command(
        "&Redo", lambda w: w.editor.redo(), ("Ctrl+Shift+Z", "Ctrl+Y"), "redo",
        enabled=lambda w: w.editor.can_redo),
    "select_all": Command(
        "Select &All", lambda w: w.photos.select_all(), ("Ctrl+A",),
        enabled=lambda w: browsing(w) and w.photos.matches),
    "select_none": Command(
        "Select &None", lambda w: w.photos.select_none(), ("Ctrl+Shift+A",), enabled=browsing),
    "open": Command(
        "&Open Photo", lambda w: w.navigation.open_viewer(), ("Return", "Enter", "Space"), local=True,
        enabled=lambda w: browsing(w) and has_photos(w)),
    "back": Command(
        "&Back to the Photos", lambda w: w.navigation.go_back(), ("Esc",), "back", enabled=viewing),
    "previous": Command(
        "&Previous Photo", lambda w: w.navigation.step(-1), ("Left", "PgUp"), "previous",
        enabled=lambda w: w.navigation.can_step(-1)),
    "next": Command(
        "&Next Photo", lambda w: w.navigation.step(1), ("Right", "PgDown", "Space"), "next",
        enabled=lambda w: w.navigation.can_step(1)),
    "zoom_in": Command("Zoom &In", partial(_zoom, 1), ("Ctrl++", "Ctrl+=", "+"), "zoom-in"),
    "zoom_out": Command("Zoom Ou&t", partial(_zoom, -1), ("Ctrl+-", "-"), "zoom-out"),
    "fit": Command("&Fit to the Window", Request.FIT, ("Ctrl+0",), "fit", enabled=viewing),
    "actual_size": Command("&Actual Size", Request.ACTUAL_SIZE, ("Z",), short="1:1", enabled=viewing),
    "overlay": Command(
        "Show I&cons Found", lambda w: w.display.overlay.toggle(), ("O",), "overlay",
        "Show which icons were found where", "Icons", viewing, lambda w: w.display.overlay),
    "why": Command(
        "Show W&hy It Matched", lambda w: w.display.reasons.toggle(), ("E",), "why",
        "Explain how this photo matches the search", "Why", lambda w: viewing(w) and w.editor.query.ranks,
        lambda w: w.display.reasons and w.editor.query.ranks),
    "why_boxes": Command(
        "Show the &Drawing on the Photo", _toggle_reason_boxes, ("Shift+E",), "canvas",
        "Lay your boxes, and what was found for each, over the photo", "Show on the photo",
        lambda w: viewing(w) and w.editor.query.terms,
        lambda w: w.display.reason_boxes and w.display.reasons),
    "weaker": Command(
        "Show &Weaker Matches", lambda w: w.photos.show_weaker(not w.photos.shows_weaker), ("W",),
        enabled=lambda w: browsing(w) and w.photos.weaker and not w.photos.only_closest,
        checked=lambda w: w.photos.shows_weaker),
    "information": Command(
        "Show &Information", lambda w: w.navigation.toggle_information(), ("I", "Ctrl+I"), "info",
        "Show the date, place, camera and tags", "Info", has_photos,
        lambda w: w.navigation.shows_information),
    "slideshow": Command(
        "&Slideshow", _toggle_slideshow, ("S",), "slideshow",
        enabled=lambda w: has_photos(w) or (editing(w) and w.photos.matches)),
    "full_screen": Command(
        "F&ull Screen", lambda w: w.navigation.full_screen.toggle(), ("F11", "Ctrl+Meta+F"), "full-screen"),
    "sidebar": Command(
        "Show the Sideba&r", lambda w: w.display.sidebar.toggle(), ("F9",), "sidebar",
        "Show or hide the sidebar", enabled=browsing, checked=lambda w: w.display.sidebar),
    "search_panel": Command(
        "Show the Search Pane&l", lambda w: w.display.search_panel.toggle(), ("Shift+F9",), "panel",
        "Show or hide the search panel", enabled=browsing, checked=lambda w: w.display.search_panel),
    "go_to_sidebar": Command("&Go to the Sidebar", Request.FOCUS_SIDEBAR, ("Ctrl+B",), enabled=editing),
    "go_to_photos": Command("Go to the &Photos", Request.FOCUS_PHOTOS, ("Ctrl+G",), enabled=editing),
    "theme_system": _theme("&System Theme", "system"),
    "theme_light": _theme("&Light Theme", "light"),
    "theme_dark": _theme("&Dark Theme", "dark"),
    "shortcuts": Command("&Keyboard Shortcuts", Request.SHOW_SHORTCUTS, ("F1", "?")),
    "about": Command("&About ssrdesk", Dialog(lambda parent, _: dialogs.about(parent))),
}
# fmt: on
