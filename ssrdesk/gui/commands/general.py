"""The commands for indexing, history, the viewer and the window itself."""

from ssrdesk.gui import dialogs
from ssrdesk.gui.actions import Command
from ssrdesk.gui.commands.conditions import browsing, editing, has_photos, viewing


def _theme(text: str, choice: str) -> Command:
    return Command(text, lambda w: w.set_theme(choice), checked=lambda w: w.theme == choice, group="theme")


# fmt: off
COMMANDS = {
    "add_folder": Command(
        "&Add Folder…", lambda w: dialogs.add_folder(w, w.workspace), ("Ctrl+O",), "folder-add",
        "Add a folder of photos to the library"),
    "rescan": Command(
        "&Look for New Photos", lambda w: w.workspace.indexing.start(), ("F5",),
        tip="Bring the index up to date", enabled=lambda w: w.workspace.folders),
    "pause": Command(
        "&Pause Indexing", lambda w: w.workspace.indexing.set_paused(True), symbol="pause", short="Pause",
        enabled=lambda w: w.workspace.indexing.running and not w.workspace.indexing.paused),
    "resume": Command(
        "&Resume Indexing", lambda w: w.workspace.indexing.set_paused(False), symbol="resume", short="Resume",
        enabled=lambda w: w.workspace.indexing.paused),
    "model_folder": Command(
        "Choose &Model Folder…", lambda w: dialogs.choose_model_folder(w, w.workspace),
        tip="Use a copy of the model that was downloaded elsewhere", enabled=lambda w: w.workspace.folders),
    "problems": Command(
        "&Unreadable Files…", lambda w: w.problems.show(), symbol="warning",
        tip="List the files that could not be read, and why", enabled=lambda w: w.workspace.problems),
    "retry_failed": Command(
        "Retry", lambda w: w.workspace.retry_failed(), tip="Read the unreadable files again"),
    "folders": Command("F&olders…", lambda w: w.preferences.present(folders=True)),
    "settings": Command("&Settings…", lambda w: w.preferences.present(), ("Ctrl+,",)),
    "quit": Command("&Quit", lambda w: w.close(), ("Ctrl+Q",)),

    "undo": Command(
        "&Undo", lambda w: w.editor.undo(), ("Ctrl+Z",), "undo",
        enabled=lambda w: w.editor.can_undo),
    "redo": Command(
        "&Redo", lambda w: w.editor.redo(), ("Ctrl+Shift+Z", "Ctrl+Y"), "redo",
        enabled=lambda w: w.editor.can_redo),
    "select_all": Command(
        "Select &All", lambda w: w.workspace.photos.select_all(), ("Ctrl+A",), enabled=browsing),
    "select_none": Command(
        "Select &None", lambda w: w.workspace.photos.select_none(), ("Ctrl+Shift+A",), enabled=browsing),

    "open": Command(
        "&Open Photo", lambda w: w.open_viewer(), ("Return", "Enter", "Space"), local=True,
        enabled=lambda w: browsing(w) and has_photos(w)),
    "back": Command("&Back to the Photos", lambda w: w.go_back(), ("Esc",), "back", enabled=viewing),
    "previous": Command(
        "&Previous Photo", lambda w: w.viewer.step(-1), ("Left", "PgUp"), "previous",
        enabled=lambda w: viewing(w) and w.viewer.can_step(-1)),
    "next": Command(
        "&Next Photo", lambda w: w.viewer.step(1), ("Right", "PgDown", "Space"), "next",
        enabled=lambda w: viewing(w) and w.viewer.can_step(1)),
    "zoom_in": Command("Zoom &In", lambda w: w.zoom(1), ("Ctrl++", "Ctrl+=", "+"), "zoom-in"),
    "zoom_out": Command("Zoom Ou&t", lambda w: w.zoom(-1), ("Ctrl+-", "-"), "zoom-out"),
    "fit": Command(
        "&Fit to the Window", lambda w: w.viewer.picture.fit(), ("Ctrl+0",), "fit", enabled=viewing),
    "actual_size": Command(
        "&Actual Size", lambda w: w.viewer.picture.zoom_to(1), ("Z",), short="1:1", enabled=viewing),
    "overlay": Command(
        "Show I&cons Found", lambda w: w.viewer.show_overlay(not w.viewer.shows_overlay), ("O",), "overlay",
        "Show which icons were found where", "Icons", viewing, lambda w: w.viewer.shows_overlay),
    "why": Command(
        "Show W&hy It Matched", lambda w: w.viewer.show_reasons(not w.viewer.shows_reasons), ("E",), "why",
        "Explain how this photo matches the search", "Why", lambda w: viewing(w) and w.editor.query.ranks,
        lambda w: w.viewer.shows_reasons and w.editor.query.ranks),
    "weaker": Command(
        "Show &Weaker Matches", lambda w: w.workspace.photos.show_weaker(not w.workspace.photos.shows_weaker),
        ("W",), enabled=lambda w: browsing(w) and w.workspace.photos.weaker,
        checked=lambda w: w.workspace.photos.shows_weaker),
    "information": Command(
        "Show &Information", lambda w: w.toggle_information(), ("I", "Ctrl+I"), "info",
        "Show the date, place, camera and tags", "Info", has_photos,
        lambda w: viewing(w) and w.viewer.shows_information),
    "slideshow": Command(
        "&Slideshow", lambda w: w.presenter.stop() if w.presenter.playing else w.presenter.play(), ("S",),
        "slideshow", enabled=lambda w: viewing(w) or (editing(w) and len(w.workspace.photos.ids))),
    "full_screen": Command(
        "F&ull Screen", lambda w: w.presenter.set_full_screen(not w.isFullScreen()), ("F11", "Ctrl+Meta+F"),
        "full-screen"),
    "sidebar": Command(
        "Show the Sideba&r", lambda w: w.sidebar.setVisible(w.sidebar.isHidden()), ("F9",), "sidebar",
        "Show or hide the sidebar", enabled=browsing, checked=lambda w: not w.sidebar.isHidden()),
    "search_panel": Command(
        "Show the Search Pane&l", lambda w: w.panel.setVisible(w.panel.isHidden()), ("Shift+F9",), "panel",
        "Show or hide the search panel", enabled=browsing, checked=lambda w: not w.panel.isHidden()),
    "go_to_sidebar": Command(
        "&Go to the Sidebar", lambda w: w.sidebar.take_focus(), ("Ctrl+B",), enabled=editing),
    "go_to_photos": Command(
        "Go to the &Photos", lambda w: w.results.grid.setFocus(), ("Ctrl+G",), enabled=editing),
    "theme_system": _theme("&System Theme", "system"),
    "theme_light": _theme("&Light Theme", "light"),
    "theme_dark": _theme("&Dark Theme", "dark"),

    "shortcuts": Command("&Keyboard Shortcuts", lambda w: w.shortcuts.present(), ("F1", "?")),
    "about": Command("&About ssrdesk", dialogs.about),
}
# fmt: on
