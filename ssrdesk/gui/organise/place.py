"""The dialog that puts photos in a town, or at a position."""

import re
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QListWidget, QWidget

from ssrdesk.gui.controllers.lane import Job
from ssrdesk.gui.controllers.organiser import Outcome
from ssrdesk.gui.organise.annotate import named
from ssrdesk.gui.organise.form import Form, text_field
from ssrdesk.gui.workspace import Workspace
from ssrdesk.library import Edit, Library, Photo

PAUSE_MILLISECONDS = 300
Places = dict[str, tuple[float, float]]


class PlaceForm(Form):
    def __init__(
        self, parent: QWidget, workspace: Workspace, ids: Sequence[int], photos: list[Photo]
    ) -> None:
        text, found = text_field("Town or position", hint="Paris, Texas   or   48.86, 2.35"), QListWidget()
        prompt = f"The place of {named(ids, photos)}. Type a town, or a latitude and longitude."
        super().__init__(parent, "Correct the place", prompt, "Save", self._save, text, found)
        self.text, self.found, self._workspace, self._ids = text, found, workspace, ids
        self._places: Places = {}
        found.setAccessibleName("Places found")
        found.setFixedHeight(150)
        found.itemDoubleClicked.connect(self.confirm.click)
        self.confirm.setEnabled(False)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._look_up)
        text.textChanged.connect(self._edited)
        for keys, step in (("Down", 1), ("Up", -1)):
            QShortcut(keys, self).activated.connect(partial(self._step, step))
        if any("place" in photo.edited for photo in photos):
            revert = partial(workspace.organiser.edit, ids, Edit(revert=("place",)), "Reset the place of")
            self.add_button("Use the file's place", revert)

    def done(self, result: int) -> None:
        self._pause.stop()
        self._workspace.look_ups.cancel()
        super().done(result)

    def _step(self, step: int) -> None:
        self.found.setCurrentRow(max(0, min(self.found.count() - 1, self.found.currentRow() + step)))

    def _edited(self) -> None:
        self.confirm.setEnabled(False)
        self._workspace.look_ups.cancel()
        self._pause.start()

    def _look_up(self) -> None:
        workspace = self._workspace
        work = partial(_find, workspace.library, self.text.text())
        workspace.look_ups.latest(Job(work, self._show, workspace.failed.emit))

    def _show(self, places: Places) -> None:
        self._places = places
        self.found.clear()
        self.found.addItems(list(places) or ["No town has that name"])
        self.found.setEnabled(bool(places))
        self.found.setCurrentRow(0 if places else -1)
        self.confirm.setEnabled(bool(places))

    def _save(self, outcome: Outcome) -> None:
        place = self._places[self.found.currentItem().text()]
        self._workspace.organiser.edit(self._ids, Edit(place=place), "Changed the place of", outcome)


def _find(library: Library, text: str) -> Places:
    if numbers := re.fullmatch(r"\s*(-?\d+(?:\.\d+)?)[,;\s]+(-?\d+(?:\.\d+)?)\s*", text):
        return {f"Latitude {numbers[1]}, longitude {numbers[2]}": (float(numbers[1]), float(numbers[2]))}
    places: Places = {}
    for town in library.find_towns(text):
        name = ", ".join(filter(None, dict.fromkeys((town.name, town.region, town.country))))
        places.setdefault(name, (town.latitude, town.longitude))
    return places
