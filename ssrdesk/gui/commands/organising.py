"""The commands that annotate, collect and handle photos, and those of the sidebar."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ssrdesk.gui.actions import Command, Dialog
from ssrdesk.gui.conditions import browsing, editing, has_one_photo, has_photos
from ssrdesk.gui.look.text import count
from ssrdesk.gui.organise import annotate, dialogs
from ssrdesk.gui.organise.place import PlaceForm
from ssrdesk.gui.preferences import folders
from ssrdesk.gui.workspace import Workspace
from ssrdesk.library import Edit
from ssrdesk.query.model import Query


def _stars(stars: int) -> Command:
    return Command(
        count(stars, "Star") if stars else "No Stars",
        lambda w: w.organiser.rate(w.navigation.chosen_ids(), stars),
        (str(stars),),
        enabled=has_photos,
    )


def _turn(text: str, degrees: int, keys: str) -> Command:
    return Command(
        text,
        lambda w: w.organiser.edit(w.navigation.chosen_ids(), Edit(turn=degrees), "Turned"),
        (keys,),
        "turn",
        enabled=has_photos,
    )


def _on_chosen(dialog: Callable[[QWidget, Workspace, list[int]], None]) -> Dialog:
    return Dialog(lambda parent, w: dialog(parent, w, w.navigation.chosen_ids()))


def _asking(dialog: annotate.Dialog) -> Dialog:
    return _on_chosen(partial(annotate.ask, dialog))


def _on_folder(text: str, act: Callable[[QWidget, Workspace, Path], None], kind: str) -> Command:
    return Command(
        text,
        Dialog(lambda parent, w: act(parent, w, w.navigation.entry.value.narrows["folder"])),
        enabled=lambda w: browsing(w) and w.navigation.entry.value.kind == kind,
    )


def _on_entry(text: str, act: Callable[[QWidget, Workspace, str, str], None], keys: str) -> Command:
    return Command(
        text,
        Dialog(
            lambda parent, w: act(parent, w, w.navigation.entry.value.kind, w.navigation.entry.value.name)
        ),
        (keys,),
        enabled=lambda w: browsing(w) and w.navigation.entry.value.kind in ("album", "search"),
        local=True,
    )


def _toggle_collapse(w: Workspace) -> None:
    filters = w.editor.query.filters
    w.editor.set_filters(replace(filters, collapse=not filters.collapse))


# fmt: off
COMMANDS = {
    **{f"stars_{stars}": _stars(stars) for stars in range(6)},
    "favourite": Command(
        "&Favourite", lambda w: w.organiser.toggle_favourite(w.navigation.chosen_ids()), ("F", "."), "heart",
        "Add to the favourites, or take out", enabled=has_photos),
    "caption": Command("&Caption…", _asking(annotate.caption), ("C",), enabled=has_photos),
    "tags": Command("&Tags…", _asking(annotate.tags), ("K",), "tag", enabled=has_photos),
    "date": Command("Correct the &Date…", _asking(annotate.date), ("D",), enabled=has_photos),
    "place": Command("Correct the &Place…", _asking(PlaceForm), ("P",), enabled=has_photos),
    "turn_left": _turn("Turn &Left", -90, "["),
    "turn_right": _turn("Turn &Right", 90, "]"),
    "add_to_album": Command(
        "Add to an &Album…", _on_chosen(dialogs.add_to_album), ("A",), "album", enabled=has_photos),
    "remove_from_album": Command(
        "Take &Out of This Album…", _on_chosen(dialogs.remove_from_album), ("Shift+A",),
        enabled=lambda w: has_photos(w) and w.editor.query.filters.album),
    "new_album": Command("&New Album…", Dialog(dialogs.new_album), ("Ctrl+N",), enabled=editing),
    "save_search": Command(
        "&Save This Search…", Dialog(dialogs.save_search), ("Ctrl+S",), "bookmark",
        enabled=lambda w: editing(w) and w.search.question != Query()),
    "rename_entry": _on_entry("&Rename…", dialogs.rename, "F2"),
    "delete_entry": _on_entry("De&lete…", dialogs.delete, "Del"),
    "relocate_folder": _on_folder("Relocate This Folder…", folders.relocate, "root"),
    "remove_folder": _on_folder("Remove This Folder…", folders.remove, "root"),
    "exclude_folder": _on_folder("Exclude This Folder…", folders.exclude, "folder"),
    "collapse": Command(
        "&Collapse Copies and Bursts", _toggle_collapse, ("G",), enabled=editing,
        checked=lambda w: w.editor.query.filters.collapse),
    "copy": Command(
        "&Copy", lambda w: w.files.copy(w.navigation.chosen_ids()), ("Ctrl+C",), enabled=has_photos),
    "export": Command(
        "&Export…", _on_chosen(dialogs.export), ("Ctrl+Shift+E",), "export", enabled=has_photos),
    "write_sidecars": Command(
        "&Write XMP Sidecars", lambda w: w.files.write_sidecars(w.navigation.chosen_ids()), ("Ctrl+Shift+S",),
        enabled=has_photos),
    "open_outside": Command(
        "Open with the &Default Program", lambda w: w.files.open_outside(w.navigation.chosen_ids()[0]),
        ("Ctrl+Return",), enabled=has_one_photo),
    "show_in_folder": Command(
        "Show in the &File Manager", lambda w: w.files.show_in_folder(w.navigation.chosen_ids()[0]),
        ("Ctrl+Shift+O",), enabled=has_one_photo),
    "trash": Command(
        "Move to the &Trash…", _asking(dialogs.trash), ("Del", "Ctrl+Backspace"), "trash", enabled=has_photos,
        local=True),
    "stop_files": Command(
        "St&op Work on Files", lambda w: w.files.stop(), symbol="close", short="Stop",
        enabled=lambda w: w.files.busy),
}
# fmt: on
