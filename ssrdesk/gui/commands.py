"""Every command of the window, once: what it is called, its keys, what it does and when it applies."""

from typing import TYPE_CHECKING, Literal

from ssrdesk.gui import dialogs
from ssrdesk.gui.actions import Command
from ssrdesk.gui.state.editor import BLANK
from ssrdesk.library import Order
from ssrdesk.query.model import Filters

if TYPE_CHECKING:
    from ssrdesk.gui.window import MainWindow


def _viewing(w: "MainWindow") -> bool:
    return w.pages.currentWidget() is w.viewer


def _browsing(w: "MainWindow") -> bool:
    return w.pages.currentWidget() is w.browser


def _editing(w: "MainWindow") -> bool:
    return _browsing(w) and not w.editor.in_gesture


def _has_box(w: "MainWindow") -> bool:
    return _editing(w) and w.editor.selected is not None


def _has_photos(w: "MainWindow") -> bool:
    return _viewing(w) or (_editing(w) and len(w.workspace.photos.selected_ids()) > 0)


def _filtered(w: "MainWindow") -> bool:
    return w.editor.query.filters != Filters()


def _has_examples(w: "MainWindow") -> bool:
    return _editing(w) and bool(w.editor.query.like or w.editor.query.unlike)


def _holds_taught(w: "MainWindow") -> bool:
    return w.workspace.teacher.in_hand is not None and not w.editor.in_gesture


def _order(text: str, order: Order) -> Command:
    return Command(
        text,
        lambda w: w.workspace.set_order(order),
        enabled=lambda w: _browsing(w) and (order != "best" or w.editor.query.ranks),
        checked=lambda w: w.workspace.effective_order == order,
        group="order",
    )


def _similar(text: str, kind: Literal["subject", "layout"], tip: str) -> Command:
    return Command(
        text,
        lambda w: w.editor.set_similar(kind),
        tip=tip,
        short=f"Similar {kind}",
        enabled=_has_examples,
        checked=lambda w: w.editor.query.similar == kind,
        group="similar",
    )


def _mark(right: bool, keys: str) -> Command:
    verb = "Is" if right else "Is Not"
    return Command(
        "",
        lambda w: w.workspace.teacher.mark(w.chosen_ids(), right),
        (keys,),
        enabled=lambda w: _has_photos(w) and w.workspace.teacher.in_query,
        wording=lambda w: f"{w.workspace.teacher.in_query or 'The Taught Icon'} {verb} in This Photo",
    )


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
    "quit": Command("&Quit", lambda w: w.close(), ("Ctrl+Q",)),

    "undo": Command(
        "&Undo", lambda w: w.editor.undo(), ("Ctrl+Z",), "undo",
        enabled=lambda w: _browsing(w) and w.editor.can_undo),
    "redo": Command(
        "&Redo", lambda w: w.editor.redo(), ("Ctrl+Shift+Z", "Ctrl+Y"), "redo",
        enabled=lambda w: _browsing(w) and w.editor.can_redo),
    "select_all": Command(
        "Select &All", lambda w: w.workspace.photos.select_all(), ("Ctrl+A",), enabled=_browsing),
    "select_none": Command(
        "Select &None", lambda w: w.workspace.photos.select_none(), ("Ctrl+Shift+A",), enabled=_browsing),

    "canvas": Command(
        "Draw on the &Canvas", lambda w: w.panel.show_cells(False), ("Ctrl+1",), "canvas",
        "Draw boxes of any size", "Canvas", _editing, lambda w: not w.panel.shows_cells, "sketch"),
    "cells": Command(
        "Fill the 3×3 &Grid", lambda w: w.panel.show_cells(True), ("Ctrl+2",), "cells",
        "Fill the cells of a 3×3 grid", "3×3", _editing, lambda w: w.panel.shows_cells, "sketch"),
    "find_words": Command(
        "Search by &Words", lambda w: w.results.bar.words.take_focus(), ("Ctrl+K", "/"), enabled=_editing),
    "offer_words": Command(
        "T&urn On Words…", lambda w: w.workspace.words.offer(),
        enabled=lambda w: _browsing(w) and not w.workspace.words.on),
    "words_on": Command(
        "Turn On", lambda w: w.workspace.words.switch(True), tip="Turn on search by words",
        enabled=lambda w: not w.workspace.words.on),
    "words_off": Command(
        "Turn Off Words", lambda w: w.workspace.words.switch(False), enabled=lambda w: w.workspace.words.on),
    "filters": Command(
        "Fil&ters…", lambda w: w.results.bar.choose_filters(), ("Ctrl+Shift+F",), "filter",
        "Show only some dates, a folder or starred photos", "Filters", _editing, _filtered),
    "filter_folder": Command(
        "Filter by Fol&der…", lambda w: dialogs.filter_by_folder(w, w.workspace), enabled=_editing),
    "clear_filters": Command(
        "Clear Filters", lambda w: w.editor.set_filters(Filters()),
        enabled=lambda w: _editing(w) and _filtered(w)),
    "order": Command(
        "", lambda w: w.results.bar.choose_order(), symbol="order", enabled=_browsing,
        wording=lambda w: f"{w.workspace.effective_order.capitalize()} first"),
    "order_best": _order("Best First", "best"),
    "order_newest": _order("Newest First", "newest"),
    "order_oldest": _order("Oldest First", "oldest"),
    "find_icon": Command(
        "Find an &Icon", lambda w: w.panel.icons.focus_filter(), ("Ctrl+F",), enabled=_editing),
    "not": Command(
        "&NOT: Cross Out the Next Box", lambda w: w.editor.set_negating(not w.editor.negating), ("N",), "not",
        "Cross out the next box that you draw or click: that must not be there", "NOT",
        _editing, lambda w: w.editor.negating),
    "or": Command(
        "&OR: Add Another Drawing", lambda w: w.editor.add_tab(), ("Ctrl+T",), "add",
        "Add another drawing: a photo may match any one of them", "OR",
        lambda w: _editing(w) and w.editor.terms),
    "negate_box": Command(
        "Cross Out This &Box", lambda w: w.editor.negate_term(w.editor.selected or 0), ("X",),
        enabled=_has_box, local=True,
        checked=lambda w: w.editor.selected is not None and w.editor.terms[w.editor.selected].negated),
    "remove_box": Command(
        "&Delete This Box", lambda w: w.editor.remove_term(w.editor.selected or 0), ("Del", "Backspace"),
        enabled=_has_box, local=True),
    "reset": Command(
        "&Reset This Drawing", lambda w: w.editor.reset_tab(), ("Ctrl+R",), "reset", short="Reset",
        enabled=lambda w: _editing(w) and w.editor.query.layout != BLANK.layout),
    "find_similar": Command(
        "Find &Similar", lambda w: w.find_similar(), ("Ctrl+L",), "similar",
        "Start a new search for photos like this", enabled=_has_photos),
    "add_examples": Command(
        "&More Like This", lambda w: w.workspace.add_example_photos(w.chosen_ids()), ("M", "Ctrl+E"), "more",
        "More like this: add it to the examples", enabled=_has_photos),
    "less_like": Command(
        "&Less Like This", lambda w: w.workspace.add_example_photos(w.chosen_ids(), wanted=False), ("L",),
        "less", "Less like this: add it to the unwanted examples", enabled=_has_photos),
    "use_layout": Command(
        "&Use This Photo's Layout", lambda w: w.use_layout(), ("U",), "canvas",
        "Use this photo's layout as the drawing",
        enabled=lambda w: _viewing(w) or (_editing(w) and len(w.workspace.photos.selected_ids()) == 1)),
    "similar_subject": _similar("Similar Su&bject", "subject", "Find the same kind of thing, anywhere"),
    "similar_layout": _similar("Similar La&yout", "layout", "Find the same icons in the same places"),
    "example_files": Command(
        "Add Examples from &Files…", lambda w: dialogs.add_example_files(w, w.workspace), symbol="add",
        enabled=_editing),
    "clear_examples": Command(
        "&Clear Examples", lambda w: w.editor.remove_examples(w.panel.tray.tiles), symbol="reset",
        enabled=_has_examples),
    "all_photos": Command(
        "Show &All Photos", lambda w: w.editor.start_over(), ("Ctrl+Shift+R",), "close",
        "Clear the search and show all photos", "Clear Search",
        lambda w: _editing(w) and (w.editor.query.ranks or _filtered(w))),

    "teach": Command(
        "&Teach an Icon from This Photo", lambda w: w.viewer.set_teaching(not w.viewer.teaching), ("T",),
        "teach", "Drag a box around something to make an icon of it", "Teach", _viewing,
        lambda w: w.viewer.teaching),
    "mark_right": _mark(True, "Y"),
    "mark_wrong": _mark(False, "Shift+Y"),
    "find_taught": Command("&Find It Anywhere", lambda w: w.find_taught(), enabled=_holds_taught),
    "taught_examples": Command(
        "Show Its &Examples…", lambda w: w.teaching.examples.present(), symbol="edit",
        tip="See this icon's examples, rename it or delete it", enabled=_holds_taught),
    "rename_icon": Command("&Rename…", lambda w: w.teaching.rename(), enabled=_holds_taught),
    "delete_icon": Command("&Delete…", lambda w: w.teaching.delete(), enabled=_holds_taught),
    "forget_typed": Command(
        "F&orget This Typed Icon", lambda w: w.workspace.forget_typed(),
        enabled=lambda w: _editing(w) and w.editor.brush and w.editor.brush.typed),

    "open": Command(
        "&Open Photo", lambda w: w.open_viewer(), ("Return", "Enter", "Space"), local=True,
        enabled=lambda w: _browsing(w) and _has_photos(w)),
    "back": Command("&Back to the Photos", lambda w: w.go_back(), ("Esc",), "back", enabled=_viewing),
    "previous": Command(
        "&Previous Photo", lambda w: w.viewer.step(-1), ("Left", "PgUp"), "previous",
        enabled=lambda w: _viewing(w) and w.viewer.can_step(-1)),
    "next": Command(
        "&Next Photo", lambda w: w.viewer.step(1), ("Right", "PgDown", "Space"), "next",
        enabled=lambda w: _viewing(w) and w.viewer.can_step(1)),
    "zoom_in": Command("Zoom &In", lambda w: w.zoom(1), ("Ctrl++", "Ctrl+=", "+"), "zoom-in"),
    "zoom_out": Command("Zoom Ou&t", lambda w: w.zoom(-1), ("Ctrl+-", "-"), "zoom-out"),
    "fit": Command("&Fit to the Window", lambda w: w.viewer.picture.fit(), ("0",), "fit", enabled=_viewing),
    "actual_size": Command(
        "&Actual Size", lambda w: w.viewer.picture.zoom_to(1), ("1",), short="1:1", enabled=_viewing),
    "overlay": Command(
        "Show I&cons Found", lambda w: w.viewer.show_overlay(not w.viewer.shows_overlay), ("I",), "overlay",
        "Show which icons were found where", "Icons", _viewing, lambda w: w.viewer.shows_overlay),
    "why": Command(
        "Show W&hy It Matched", lambda w: w.viewer.show_reasons(not w.viewer.shows_reasons), ("E",), "why",
        "Explain how this photo matches the search", "Why", lambda w: _viewing(w) and w.editor.query.ranks,
        lambda w: w.viewer.shows_reasons and w.editor.query.ranks),
    "weaker": Command(
        "Show &Weaker Matches", lambda w: w.workspace.photos.show_weaker(not w.workspace.photos.shows_weaker),
        ("W",), enabled=lambda w: _browsing(w) and w.workspace.photos.weaker,
        checked=lambda w: w.workspace.photos.shows_weaker),
    "theme_system": _theme("&System Theme", "system"),
    "theme_light": _theme("&Light Theme", "light"),
    "theme_dark": _theme("&Dark Theme", "dark"),

    "about": Command("&About ssrdesk", dialogs.about),
}

MENUS = {
    "&File": "add_folder rescan - pause resume model_folder problems - quit",
    "&Edit": "undo redo - select_all select_none",
    "&Search": "find_words offer_words words_off - canvas cells find_icon - not or negate_box remove_box "
               "reset - filters filter_folder clear_filters - all_photos",
    "E&xamples": "add_examples less_like example_files clear_examples - similar_subject similar_layout - "
                 "find_similar use_layout",
    "&Icons": "teach mark_right mark_wrong - find_taught taught_examples rename_icon delete_icon - "
              "forget_typed",
    "&View": "open back previous next - zoom_in zoom_out fit actual_size - why overlay weaker - "
             "order_best order_newest order_oldest - "
             "theme_system theme_light theme_dark",
    "&Help": "about",
}
# fmt: on
