"""The dialogs for captions, tags and dates. Each starts from what the chosen photos have now."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import cast

from PySide6.QtCore import QDate, QDateTime, QModelIndex, QPersistentModelIndex, Qt, QTime, QTimeZone
from PySide6.QtWidgets import QCheckBox, QCompleter, QDateTimeEdit, QLineEdit, QWidget

from ssrdesk.gui.controllers.lane import Job
from ssrdesk.gui.controllers.organiser import SAMPLE, Outcome
from ssrdesk.gui.look.text import count, printable
from ssrdesk.gui.organise.form import Form, text_field
from ssrdesk.gui.workspace import Workspace
from ssrdesk.library import Edit, Photo
from ssrdesk.organise.edits import EARLIEST, LATEST

Dialog = Callable[[QWidget, Workspace, Sequence[int], list[Photo]], object]


def ask(dialog: Dialog, parent: QWidget, workspace: Workspace, ids: Sequence[int]) -> None:
    """The photos are read behind any edit that is still on its way."""
    workspace.organiser.lane.add(
        Job(
            lambda: list(workspace.library.photos(ids[:SAMPLE])),
            lambda photos: dialog(parent, workspace, ids, photos) if photos else None,
            workspace.failed.emit,
        )
    )


def named(ids: Sequence[int], photos: list[Photo]) -> str:
    return printable(photos[0].path.name) if len(ids) == 1 else count(len(ids), "photo")


def caption(parent: QWidget, workspace: Workspace, ids: Sequence[int], photos: list[Photo]) -> None:
    differ = len({photo.caption for photo in photos}) > 1
    hint = "Their captions differ. A new one replaces them all" if differ else ""
    field = text_field("Caption", "" if differ else photos[0].caption or "", hint)

    def save(outcome: Outcome) -> None:
        if field.isModified():
            workspace.organiser.edit(ids, Edit(caption=field.text()), "Changed the caption of", outcome)
        else:
            outcome.done()

    Form(parent, "Caption", f"The caption of {named(ids, photos)}:", "Save", save, field)


def tags(parent: QWidget, workspace: Workspace, ids: Sequence[int], photos: list[Photo]) -> None:
    shared = [tag for tag in photos[0].tags if all(tag in photo.tags for photo in photos)]
    field = text_field("Tags", "".join(f"{tag}, " for tag in shared), "holiday, grandma")
    field.setCompleter(_TagCompleter(workspace.collections.tags, field))
    before = _split(field.text())

    def save(outcome: Outcome) -> None:
        after = _split(field.text())
        added = tuple(tag for tag in after if tag not in before)
        kept = {tag.casefold() for tag in after}
        removed = tuple(tag for tag in shared if not kept >= set(_split(tag.casefold())))
        workspace.organiser.edit(ids, Edit(add_tags=added, remove_tags=removed), "Tagged", outcome)

    others = " Tags that only some of them have are kept." if len(ids) > 1 else ""
    Form(
        parent, "Tags", f"The tags of {named(ids, photos)}, with commas between.{others}", "Save", save, field
    )
    field.deselect()


def date(parent: QWidget, workspace: Workspace, ids: Sequence[int], photos: list[Photo]) -> None:
    first, edit = photos[0], workspace.organiser.edit
    field = QDateTimeEdit()
    field.setTimeZone(QTimeZone.utc())  # a camera's clock knows no summer time
    field.setDisplayFormat("yyyy-MM-dd  HH:mm:ss")
    field.setDateRange(QDate(EARLIEST.year, 1, 1), QDate(LATEST.year - 1, 12, 31))
    moment = first.taken.timetuple()
    field.setDateTime(QDateTime(QDate(*moment[:3]), QTime(*moment[3:6]), QTimeZone.utc()))
    field.setAccessibleName("Date and time")
    spacing = QCheckBox("Move the others by as much, as for a wrong camera clock")
    spacing.setChecked(True)

    def save(outcome: Outcome) -> None:
        taken = cast(datetime, field.dateTime().toPython()).replace(tzinfo=None)
        shifts = len(ids) > 1 and spacing.isChecked()
        edit(
            ids,
            Edit(shift=taken - first.taken) if shifts else Edit(taken=taken),
            "Changed the date of",
            outcome,
        )

    fields: list[QWidget] = [field, spacing] if len(ids) > 1 else [field]
    which = first.path.name + (f", the first of {len(ids):,} photos," if len(ids) > 1 else "")
    form = Form(
        parent, "Correct the date", f"When was {which} taken? Files are not changed.", "Save", save, *fields
    )
    if any("taken" in photo.edited for photo in photos):
        form.add_button(
            "Use the file's date", lambda o: edit(ids, Edit(revert=("taken",)), "Reset the date of", o)
        )


class _TagCompleter(QCompleter):
    """Completes what follows the last comma."""

    def __init__(self, known: list[str], field: QLineEdit) -> None:
        super().__init__(known, field)
        self._field = field
        self.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)

    def splitPath(self, path: str) -> list[str]:
        return [path.rpartition(",")[2].strip() or ","]

    def pathFromIndex(self, index: QModelIndex | QPersistentModelIndex) -> str:
        return ", ".join([*_split(self._field.text().rpartition(",")[0]), index.data()])


def _split(text: str) -> list[str]:
    return [tag.strip() for tag in text.split(",") if tag.strip()]
