"""The commands that say how a drawing is read, and what colour and how many a box is."""

from ssrdesk.gui.actions import Command
from ssrdesk.gui.conditions import can_draw
from ssrdesk.gui.look.drawing import counted_none
from ssrdesk.gui.state.qualifiers import COUNTS, colour_of, is_colour_alone
from ssrdesk.gui.workspace import Workspace
from ssrdesk.query.definitions import COLOURS
from ssrdesk.query.model import Count, Shape
from ssrdesk.query.things import is_countable

COLOUR_NAMES = [f"colour_{name}" for name in COLOURS]


def _engine_cannot(w: Workspace, what: str) -> str:
    return "" if w.search.finds_things else f"The {w.engine.name} engine cannot {what}"


def _why_no_fit(w: Workspace) -> str:
    in_grid = "The 3×3 grid always looks anywhere in its cells" if w.display.cells else ""
    return _engine_cannot(w, "compare places and sizes") or in_grid


def _why_no_colour(w: Workspace) -> str:
    return _engine_cannot(w, "search by colour")


def _why_no_count(w: Workspace) -> str:
    if excuse := _engine_cannot(w, "count"):
        return excuse
    if (term := w.editor.term_in_hand) is None:
        return "To say how many, pick an icon or select a box"
    icon = w.icons.of(term.subject)
    return "" if is_countable(icon) else f"{icon.label} cannot be counted. People, animals and objects can"


def _look_anywhere(w: Workspace) -> None:
    if w.search.fit:  # otherwise the switch shows that already, and a click must not change the drawing
        w.editor.set_fit(False)


def _shape(text: str, shape: Shape) -> Command:
    return Command(
        text,
        lambda w: w.editor.set_shape("" if w.editor.query.shape == shape else shape),
        symbol=shape,
        tip=f"The photo is {'wider than it is tall' if shape == 'landscape' else 'taller than it is wide'}. "
        "Click again if you are not sure",
        enabled=can_draw,
        checked=lambda w: w.editor.query.shape == shape,
    )


def _colour(name: str) -> Command:
    def is_set(w: Workspace) -> bool:
        term = w.editor.term_in_hand
        return term is not None and colour_of(term) == name

    return Command(
        name.title(),
        lambda w: w.editor.toggle_colour(name),
        tip=f"{name.title()}: for the selected box, or the next that you draw",
        enabled=can_draw,
        checked=is_set,
        # One that was set under another engine can still be taken off.
        excuse=lambda w: "" if is_set(w) else _why_no_colour(w),
    )


def _holds_colour_alone(w: Workspace) -> bool:
    return w.editor.selected is None and w.editor.brush is not None and is_colour_alone(w.editor.brush)


def _count(count: Count | None) -> Command:
    def is_set(w: Workspace) -> bool:
        term = w.editor.term_in_hand
        return term is not None and term.count == count

    def wording(w: Workspace) -> str:
        term = w.editor.term_in_hand
        return counted_none(w.icons.of(term.subject) if term else None).capitalize()

    def excuse(w: Workspace) -> str:
        term = w.editor.term_in_hand
        return "" if count is None and term and term.count else _why_no_count(w)

    return Command(
        f"{count.number}{' or More' * count.or_more}" if count else "Any Number",
        lambda w: w.editor.toggle_count(count),
        enabled=can_draw,
        checked=is_set,
        wording=wording if count == Count(0) else None,
        excuse=excuse,
    )


# fmt: off
COMMANDS = {
    "as_drawn": Command(
        "&As Drawn", lambda w: w.editor.set_fit(True), ("Ctrl+4",),
        tip="For a photo that you remember: each box is one thing, about there and about that big",
        short="As drawn", enabled=can_draw, checked=lambda w: w.search.fit, group="fit", excuse=_why_no_fit),
    "anywhere": Command(
        "An&ywhere in the Box", _look_anywhere, ("Ctrl+5",),
        tip="For a kind of photo: each icon is somewhere in its box, at any size",
        short="Anywhere in box", enabled=can_draw, checked=lambda w: not w.search.fit, group="fit"),
    "landscape": _shape("&Landscape Canvas", "landscape"),
    "portrait": _shape("&Portrait Canvas", "portrait"),
    **{f"colour_{name}": _colour(name) for name in COLOURS},
    "colour_alone": Command(
        "Draw a Colour &Alone",
        lambda w: w.editor.put_brush_down() if _holds_colour_alone(w) else w.editor.pick_colour(),
        ("Shift+C",), "colour", "Draw a patch of colour, whatever it was of", enabled=can_draw,
        checked=_holds_colour_alone, excuse=_why_no_colour),
    **{name: _count(count) for name, count in COUNTS.items()},
}
# fmt: on
