"""The commands that put a search together, and those of taught icons."""

from typing import TYPE_CHECKING, Literal

from ssrdesk.engines.registry import ENGINES
from ssrdesk.gui import dialogs
from ssrdesk.gui.actions import Command
from ssrdesk.gui.commands.conditions import browsing, editing, has_one_photo, has_photos, viewing
from ssrdesk.gui.state.editor import BLANK
from ssrdesk.library import Order
from ssrdesk.passes.registry import OPTIONAL_PASSES
from ssrdesk.query.model import Filters
from ssrdesk.query.subject import TYPED

if TYPE_CHECKING:
    from ssrdesk.gui.window import MainWindow


def _can_draw(w: "MainWindow") -> bool:
    return editing(w) and bool(w.workspace.engine.icons)


def _has_box(w: "MainWindow") -> bool:
    return editing(w) and w.editor.selected is not None


def _filtered(w: "MainWindow") -> bool:
    return w.editor.query.filters != Filters()


def _has_examples(w: "MainWindow") -> bool:
    return editing(w) and bool(w.editor.query.like or w.editor.query.unlike)


def _holds_taught(w: "MainWindow") -> bool:
    return w.workspace.teacher.in_hand is not None and not w.editor.in_gesture


def _order(text: str, order: Order) -> Command:
    return Command(
        text,
        lambda w: w.workspace.set_order(order),
        enabled=lambda w: browsing(w) and (order != "best" or w.editor.query.ranks),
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
        enabled=lambda w: has_photos(w) and w.workspace.teacher.in_query,
        wording=lambda w: f"{w.workspace.teacher.in_query or 'The Taught Icon'} {verb} in This Photo",
    )


def _engine(name: str) -> Command:
    return Command(
        f"{name} · {ENGINES[name].description}",
        lambda w: w.workspace.engine.choose(name),
        checked=lambda w: w.workspace.engine.name == name,
        group="engine",
    )


def _keyword(keyword: str, text: str) -> Command:
    return Command(
        text,
        lambda w: w.editor.toggle_keyword(keyword),
        enabled=editing,
        checked=lambda w: keyword in w.editor.query.keywords,
    )


def keyword_commands(w: "MainWindow") -> dict[str, Command]:
    return {f"keyword_{each}": _keyword(each, text) for each, text in w.workspace.engine.keywords.items()}


def _pass_commands(name: str) -> dict[str, Command]:
    return {
        f"offer_{name}": Command(
            f"T&urn On {name.title()}…",
            lambda w: w.workspace.passes.offer(name),
            enabled=lambda w: browsing(w) and not w.workspace.passes.is_on(name),
        ),
        f"{name}_off": Command(
            f"Turn Off {name.title()}",
            lambda w: w.workspace.passes.switch(name, False),
            enabled=lambda w: w.workspace.passes.is_on(name),
        ),
    }


PASS_COMMANDS = {
    name: command for each in OPTIONAL_PASSES for name, command in _pass_commands(each.name).items()
}

# fmt: off
COMMANDS = {
    **{f"engine_{name}": _engine(name) for name in ENGINES},
    **PASS_COMMANDS,
    "go_to_drawing": Command(
        "Go to the Dra&wing", lambda w: w.panel.focus_sketch(), ("Ctrl+3",), enabled=_can_draw),
    "canvas": Command(
        "Draw on the &Canvas", lambda w: w.panel.show_cells(False), ("Ctrl+1",), "canvas",
        "Draw boxes of any size", "Canvas", _can_draw, lambda w: not w.panel.shows_cells, "sketch"),
    "cells": Command(
        "Fill the 3×3 &Grid", lambda w: w.panel.show_cells(True), ("Ctrl+2",), "cells",
        "Fill the cells of a 3×3 grid", "3×3", _can_draw, lambda w: w.panel.shows_cells, "sketch"),
    "find_words": Command(
        "Search by &Words", lambda w: w.results.bar.words.take_focus(), ("Ctrl+K", "/"), enabled=editing),
    "filters": Command(
        "Fil&ters…", lambda w: w.results.bar.choose_filters(), ("Ctrl+Shift+F",), "filter",
        "Show only some dates, a folder or starred photos", "Filters", editing, _filtered),
    "filter_folder": Command(
        "Filter by Fol&der…", lambda w: dialogs.filter_by_folder(w, w.workspace), enabled=editing),
    "clear_filters": Command(
        "Clear Filters", lambda w: w.editor.set_filters(Filters()),
        enabled=lambda w: editing(w) and _filtered(w)),
    "order": Command(
        "", lambda w: w.results.bar.choose_order(), symbol="order",
        enabled=lambda w: browsing(w) and not w.workspace.reviewing,
        wording=lambda w: f"{w.workspace.effective_order.capitalize()} first"),
    "order_best": _order("Best First", "best"),
    "order_newest": _order("Newest First", "newest"),
    "order_oldest": _order("Oldest First", "oldest"),
    "find_icon": Command(
        "Find an &Icon", lambda w: w.panel.focus_icons(), ("Ctrl+F",), enabled=_can_draw),
    "not": Command(
        "&NOT: Cross Out the Next Box", lambda w: w.editor.set_negating(not w.editor.negating), ("N",), "not",
        "Cross out the next box that you draw or click: that must not be there", "NOT",
        editing, lambda w: w.editor.negating),
    "or": Command(
        "&OR: Add Another Drawing", lambda w: w.editor.add_tab(), ("Ctrl+T",), "add",
        "Add another drawing: a photo may match any one of them", "OR",
        lambda w: editing(w) and w.editor.terms),
    "negate_box": Command(
        "Cross Out This &Box", lambda w: w.editor.negate_term(w.editor.selected or 0), ("X",),
        enabled=_has_box, local=True,
        checked=lambda w: w.editor.selected is not None and w.editor.terms[w.editor.selected].negated),
    "remove_box": Command(
        "&Delete This Box", lambda w: w.editor.remove_term(w.editor.selected or 0), ("Del", "Backspace"),
        enabled=_has_box, local=True),
    "reset": Command(
        "&Reset This Drawing", lambda w: w.editor.reset_tab(), ("Ctrl+R",), "reset", short="Reset",
        enabled=lambda w: editing(w) and w.editor.query.layout != BLANK.layout),
    "find_similar": Command(
        "Find &Similar", lambda w: w.find_similar(), ("Ctrl+L",), "similar",
        "Start a new search for photos like this", enabled=has_photos),
    "add_examples": Command(
        "&More Like This", lambda w: w.workspace.examples.add_photos(w.chosen_ids()), ("M", "Ctrl+E"), "more",
        "More like this: add it to the examples", enabled=has_photos),
    "less_like": Command(
        "&Less Like This", lambda w: w.workspace.examples.add_photos(w.chosen_ids(), wanted=False), ("L",),
        "less", "Less like this: add it to the unwanted examples", enabled=has_photos),
    "use_layout": Command(
        "&Use This Photo's Layout", lambda w: w.use_layout(), ("U",), "canvas",
        "Use this photo's layout as the drawing",
        enabled=lambda w: has_one_photo(w) and w.workspace.engine.icons),
    "similar_subject": _similar("Similar Su&bject", "subject", "Find the same kind of thing, anywhere"),
    "similar_layout": _similar("Similar La&yout", "layout", "Find the same icons in the same places"),
    "example_files": Command(
        "Add Examples from &Files…", lambda w: dialogs.add_example_files(w, w.workspace), symbol="add",
        enabled=editing),
    "clear_examples": Command(
        "&Clear Examples", lambda w: w.editor.remove_examples(w.panel.tray.tiles), symbol="reset",
        enabled=_has_examples),
    "all_photos": Command(
        "Show &All Photos", lambda w: w.workspace.show_all(), ("Ctrl+Shift+R",), "close",
        "Clear the search and show all photos", "Clear Search",
        lambda w: editing(w) and (w.editor.query.ranks or _filtered(w) or w.workspace.reviewing)),

    "teach": Command(
        "&Teach an Icon from This Photo", lambda w: w.viewer.set_teaching(not w.viewer.teaching), ("T",),
        "teach", "Drag a box around something to make an icon of it", "Teach", viewing,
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
        enabled=lambda w: editing(w) and w.editor.brush and w.editor.brush.kind == TYPED),


}

# fmt: on
