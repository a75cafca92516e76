"""The commands that annotate, collect and handle photos, and those of the sidebar."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from ssrdesk.gui.actions import Command
from ssrdesk.gui.commands.conditions import browsing, editing, has_one_photo, has_photos
from ssrdesk.gui.look.text import count
from ssrdesk.gui.organise import annotate, dialogs
from ssrdesk.gui.organise.place import PlaceForm
from ssrdesk.gui.preferences import folders
from ssrdesk.gui.workspace import Workspace
from ssrdesk.library import Edit
from ssrdesk.query.model import Query

if TYPE_CHECKING:
    from ssrdesk.gui.window import MainWindow


def _stars(stars: int) -> Command:
    return Command(
        count(stars, "Star") if stars else "No Stars",
        lambda w: w.workspace.organiser.rate(w.chosen_ids(), stars),
        (str(stars),),
        enabled=has_photos,
    )


def _turn(text: str, degrees: int, keys: str) -> Command:
    return Command(
        text,
        lambda w: w.workspace.organiser.edit(w.chosen_ids(), Edit(turn=degrees), "Turned"),
        (keys,),
        "turn",
        enabled=has_photos,
    )


def _asking(dialog: annotate.Dialog) -> Callable[["MainWindow"], None]:
    return lambda w: annotate.ask(dialog, w, w.workspace, w.chosen_ids())


def _on_folder(text: str, act: Callable[[QWidget, Workspace, Path], None], kind: str) -> Command:
    return Command(
        text,
        lambda w: act(w, w.workspace, w.sidebar.folder),
        enabled=lambda w: browsing(w) and w.sidebar.entry.kind == kind,
    )


def _on_entry(text: str, act: Callable[[QWidget, Workspace, str, str], None], keys: str) -> Command:
    return Command(
        text,
        lambda w: act(w, w.workspace, w.sidebar.entry.kind, w.sidebar.entry.name),
        (keys,),
        enabled=lambda w: browsing(w) and w.sidebar.entry.kind in ("album", "search"),
        local=True,
    )


def _toggle_collapse(w: "MainWindow") -> None:
    filters = w.editor.query.filters
    w.editor.set_filters(replace(filters, collapse=not filters.collapse))


# fmt: off
COMMANDS = {
    **{f"stars_{stars}": _stars(stars) for stars in range(6)},
    "favourite": Command(
        "&Favourite", lambda w: w.workspace.organiser.toggle_favourite(w.chosen_ids()), ("F", "."), "heart",
        "Add to the favourites, or take out", enabled=has_photos),
    "caption": Command("&Caption…", _asking(annotate.caption), ("C",), enabled=has_photos),
    "tags": Command("&Tags…", _asking(annotate.tags), ("K",), "tag", enabled=has_photos),
    "date": Command("Correct the &Date…", _asking(annotate.date), ("D",), enabled=has_photos),
    "place": Command("Correct the &Place…", _asking(PlaceForm), ("P",), enabled=has_photos),
    "turn_left": _turn("Turn &Left", -90, "["),
    "turn_right": _turn("Turn &Right", 90, "]"),

    "add_to_album": Command(
        "Add to an &Album…", lambda w: dialogs.add_to_album(w, w.workspace, w.chosen_ids()), ("A",), "album",
        enabled=has_photos),
    "remove_from_album": Command(
        "Take &Out of This Album…", lambda w: dialogs.remove_from_album(w, w.workspace, w.chosen_ids()),
        ("Shift+A",), enabled=lambda w: has_photos(w) and w.editor.query.filters.album),
    "new_album": Command(
        "&New Album…", lambda w: dialogs.new_album(w, w.workspace), ("Ctrl+N",), enabled=editing),
    "save_search": Command(
        "&Save This Search…", lambda w: dialogs.save_search(w, w.workspace), ("Ctrl+S",), "bookmark",
        enabled=lambda w: editing(w) and w.workspace.question != Query()),
    "rename_entry": _on_entry("&Rename…", dialogs.rename, "F2"),
    "delete_entry": _on_entry("De&lete…", dialogs.delete, "Del"),
    "relocate_folder": _on_folder("Relocate This Folder…", folders.relocate, "root"),
    "remove_folder": _on_folder("Remove This Folder…", folders.remove, "root"),
    "exclude_folder": _on_folder("Exclude This Folder…", folders.exclude, "folder"),

    "duplicates": Command(
        "Review &Duplicates", lambda w: w.review_duplicates(), ("Ctrl+D",), enabled=editing),
    "extra_copies": Command(
        "Select E&xtra Copies", lambda w: w.select_extra_copies(), ("Ctrl+Shift+D",),
        tip="Of files that are the same byte for byte, select all but the one with the most to lose",
        enabled=lambda w: browsing(w) and w.workspace.photos.grouped and w.workspace.photos.matches),
    "collapse": Command(
        "&Collapse Copies and Bursts", _toggle_collapse, ("G",), enabled=editing,
        checked=lambda w: w.editor.query.filters.collapse),

    "copy": Command(
        "&Copy", lambda w: w.workspace.files.copy(w.chosen_ids()), ("Ctrl+C",), enabled=has_photos),
    "export": Command(
        "&Export…", lambda w: dialogs.export(w, w.workspace, w.settings, w.chosen_ids()), ("Ctrl+Shift+E",),
        "export", enabled=has_photos),
    "write_sidecars": Command(
        "&Write XMP Sidecars", lambda w: w.workspace.files.write_sidecars(w.chosen_ids()), ("Ctrl+Shift+S",),
        enabled=has_photos),
    "open_outside": Command(
        "Open with the &Default Program", lambda w: w.workspace.files.open_outside(w.chosen_ids()[0]),
        ("Ctrl+Return",), enabled=has_one_photo),
    "show_in_folder": Command(
        "Show in the &File Manager", lambda w: w.workspace.files.show_in_folder(w.chosen_ids()[0]),
        ("Ctrl+Shift+O",), enabled=has_one_photo),
    "trash": Command(
        "Move to the &Trash…", _asking(dialogs.trash), ("Del", "Ctrl+Backspace"), "trash", enabled=has_photos,
        local=True),
    "stop_files": Command(
        "St&op Work on Files", lambda w: w.workspace.files.stop(), symbol="close", short="Stop",
        enabled=lambda w: w.workspace.files.busy),
}
# fmt: on
