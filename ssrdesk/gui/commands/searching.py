"""The commands that put a search together, and those of taught icons."""

from typing import Literal

from ssrdesk.engines.registry import ENGINES
from ssrdesk.gui import dialogs
from ssrdesk.gui.actions import Command, Dialog
from ssrdesk.gui.conditions import browsing, can_draw, editing, has_one_photo, has_photos, viewing
from ssrdesk.gui.state.requests import Request
from ssrdesk.gui.workspace import Workspace
from ssrdesk.library import Order
from ssrdesk.passes.registry import OPTIONAL_PASSES
from ssrdesk.query.model import Filters, Term
from ssrdesk.query.subject import TYPED


def _has_box(w: Workspace) -> bool:
    return editing(w) and w.editor.selected is not None


def _filtered(w: Workspace) -> bool:
    return w.editor.query.filters != Filters()


def _has_examples(w: Workspace) -> bool:
    return editing(w) and bool(w.editor.query.like or w.editor.query.unlike)


def _holds_taught(w: Workspace) -> bool:
    return w.teacher.in_hand is not None and not w.editor.in_gesture


def _find_similar(w: Workspace) -> None:
    w.examples.find_similar(w.navigation.chosen_ids())
    w.navigation.close_viewer()


def _use_layout(w: Workspace) -> None:
    w.examples.use_layout(w.navigation.chosen_ids()[0])
    w.navigation.close_viewer()


def _find_taught(w: Workspace) -> None:
    if brush := w.editor.brush:
        w.editor.start_over(terms=(Term.about(brush.subject),))
        w.navigation.close_viewer()


def _forget_typed(w: Workspace) -> None:
    if brush := w.editor.brush:
        w.editor.put_brush_down()
        w.icons.forget_typed(brush.icon)


def _order(text: str, order: Order) -> Command:
    return Command(
        text,
        lambda w: w.search.choose_order(order),
        enabled=lambda w: browsing(w) and (order != "best" or w.editor.query.ranks),
        checked=lambda w: w.search.effective_order == order,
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
        lambda w: w.teacher.mark(w.navigation.chosen_ids(), right),
        (keys,),
        enabled=lambda w: has_photos(w) and w.teacher.in_query,
        wording=lambda w: f"{w.teacher.in_query or 'The Taught Icon'} {verb} in This Photo",
    )


def _engine(name: str) -> Command:
    return Command(
        f"{name} · {ENGINES[name].description}",
        lambda w: w.engine.choose(name),
        checked=lambda w: w.engine.name == name,
        group="engine",
    )


def _keyword(keyword: str, text: str) -> Command:
    return Command(
        text,
        lambda w: w.editor.toggle_keyword(keyword),
        enabled=editing,
        checked=lambda w: keyword in w.editor.query.keywords,
    )


def keyword_commands(w: Workspace) -> dict[str, Command]:
    return {f"keyword_{each}": _keyword(each, text) for each, text in w.engine.keywords.items()}


def _pass_commands(name: str) -> dict[str, Command]:
    return {
        f"offer_{name}": Command(
            f"T&urn On {name.title()}…",
            lambda w: w.passes.offer(name),
            enabled=lambda w: browsing(w) and not w.passes.is_on(name),
        ),
        f"{name}_off": Command(
            f"Turn Off {name.title()}",
            lambda w: w.passes.switch(name, False),
            enabled=lambda w: w.passes.is_on(name),
        ),
    }


PASS_COMMANDS = {
    name: command for each in OPTIONAL_PASSES for name, command in _pass_commands(each.name).items()
}

# fmt: off
COMMANDS = {
    **{f"engine_{name}": _engine(name) for name in ENGINES},
    **PASS_COMMANDS,
    "go_to_drawing": Command("Go to the Dra&wing", Request.FOCUS_DRAWING, ("Ctrl+3",), enabled=can_draw),
    "canvas": Command(
        "Draw on the &Canvas", lambda w: w.display.cells.set(False), ("Ctrl+1",), "canvas",
        "Draw boxes of any size", "Canvas", can_draw, lambda w: not w.display.cells, "sketch"),
    "cells": Command(
        "Fill the 3×3 &Grid", lambda w: w.display.cells.set(True), ("Ctrl+2",), "cells",
        "Fill the cells of a 3×3 grid", "3×3", can_draw, lambda w: w.display.cells, "sketch"),
    "find_words": Command("Search by &Words", Request.FOCUS_WORDS, ("Ctrl+K", "/"), enabled=editing),
    "filters": Command(
        "Fil&ters…", Request.CHOOSE_FILTERS, ("Ctrl+Shift+F",), "filter",
        "Show only some dates, a folder or starred photos", "Filters", editing, _filtered),
    "filter_folder": Command("Filter by Fol&der…", Dialog(dialogs.filter_by_folder), enabled=editing),
    "clear_filters": Command(
        "Clear Filters", lambda w: w.editor.set_filters(Filters()),
        enabled=lambda w: editing(w) and _filtered(w)),
    "order": Command(
        "", Request.CHOOSE_ORDER, symbol="order", enabled=lambda w: browsing(w) and not w.navigation.view,
        wording=lambda w: f"{w.search.effective_order.capitalize()} first"),
    "order_best": _order("Best First", "best"),
    "order_newest": _order("Newest First", "newest"),
    "order_oldest": _order("Oldest First", "oldest"),
    "find_icon": Command("Find an &Icon", Request.FOCUS_ICONS, ("Ctrl+F",), enabled=can_draw),
    "not": Command(
        "&NOT: Cross Out the Next Box", lambda w: w.editor.set_negating(not w.editor.negating), ("N",), "not",
        "Cross out the next box that you draw or click: that must not be there", "NOT", editing,
        lambda w: w.editor.negating),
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
        enabled=lambda w: editing(w) and w.editor.can_reset),
    "find_similar": Command(
        "Find &Similar", _find_similar, ("Ctrl+L",), "similar", "Start a new search for photos like this",
        enabled=has_photos),
    "add_examples": Command(
        "&More Like This", lambda w: w.examples.add_photos(w.navigation.chosen_ids()), ("M", "Ctrl+E"),
        "more", "More like this: add it to the examples", enabled=has_photos),
    "less_like": Command(
        "&Less Like This", lambda w: w.examples.add_photos(w.navigation.chosen_ids(), wanted=False), ("L",),
        "less", "Less like this: add it to the unwanted examples", enabled=has_photos),
    "use_layout": Command(
        "&Use This Photo's Layout", _use_layout, ("U",), "canvas", "Use this photo's layout as the drawing",
        enabled=lambda w: has_one_photo(w) and w.engine.icons),
    "similar_subject": _similar("Similar Su&bject", "subject", "Find the same kind of thing, anywhere"),
    "similar_layout": _similar("Similar La&yout", "layout", "Find the same icons in the same places"),
    "example_files": Command(
        "Add Examples from &Files…", Dialog(dialogs.add_example_files), symbol="add", enabled=editing),
    "clear_examples": Command(
        "&Clear Examples", lambda w: w.editor.remove_examples(w.editor.query.like + w.editor.query.unlike),
        symbol="reset", enabled=_has_examples),
    "all_photos": Command(
        "Show &All Photos", lambda w: w.searcher.show(None), ("Ctrl+Shift+R",), "close",
        "Clear the search and show all photos", "Clear Search",
        lambda w: editing(w) and (w.editor.query.ranks or _filtered(w) or w.navigation.view)),
    "teach": Command(
        "&Teach an Icon from This Photo", lambda w: w.navigation.teaching.toggle(), ("T",), "teach",
        "Drag a box around something to make an icon of it", "Teach", viewing,
        lambda w: w.navigation.teaching),
    "mark_right": _mark(True, "Y"),
    "mark_wrong": _mark(False, "Shift+Y"),
    "find_taught": Command("&Find It Anywhere", _find_taught, enabled=_holds_taught),
    "taught_examples": Command(
        "Show Its &Examples…", Request.SHOW_TAUGHT_EXAMPLES, symbol="edit",
        tip="See this icon's examples, rename it or delete it", enabled=_holds_taught),
    "rename_icon": Command("&Rename…", Request.RENAME_ICON, enabled=_holds_taught),
    "delete_icon": Command("&Delete…", Request.DELETE_ICON, enabled=_holds_taught),
    "forget_typed": Command(
        "F&orget This Typed Icon", _forget_typed,
        enabled=lambda w: editing(w) and w.editor.brush and w.editor.brush.kind == TYPED),
}
# fmt: on
