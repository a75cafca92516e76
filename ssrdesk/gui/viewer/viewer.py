"""The full-size viewer: the preview at once, then the original."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QImage
from PySide6.QtWidgets import QWidget

from ssrdesk.arrays import Array
from ssrdesk.gui.actions import Actions
from ssrdesk.gui.lanes.lane import Job, Lane
from ssrdesk.gui.look.text import describe_photo, printable, sentence, tooltip
from ssrdesk.gui.look.widgets import ElidedLabel, Symbol, column, frame, label, row, tool_button
from ssrdesk.gui.viewer.loading import Overlay, load_original, load_overlay, load_preview
from ssrdesk.gui.viewer.picture import PictureView
from ssrdesk.gui.workspace import Workspace
from ssrdesk.library import Photo

Result = TypeVar("Result")


class Viewer(QWidget):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._library, self._actions = workspace.library, actions
        self._previews, self._originals, self._overlays = (
            workspace.new_lane(f"viewer-{name}") for name in ("previews", "originals", "overlays")
        )
        self._ids: Array = np.zeros(1, np.int64)  # as when it opened: indexing does not reorder a viewing
        self._row = 0
        self._visit = 0  # what was asked for on an earlier visit to a photo is ignored when it arrives
        self.photo: Photo | None = None
        self.shows_overlay = False

        self.name, self.details = ElidedLabel("heading"), ElidedLabel("muted")
        self.position, self._percent = label(role="muted"), label(role="muted")
        for each, width in ((self.position, 84), (self._percent, 44)):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
            each.setMinimumWidth(width)
        self.note = label(wrap=True)
        self._note_bar = frame(
            row(Symbol("warning", 18, "warning"), self.note, margins=(16, 6, 16, 6)), "banner"
        )
        self.picture = PictureView()
        self.picture.zoomed.connect(lambda: self._percent.setText(f"{self.picture.zoom:.0%}"))
        layout = column(self._header(), self._note_bar, self.picture)
        layout.setStretchFactor(self.picture, 1)
        self.setLayout(layout)
        self._say("")

    @property
    def photo_id(self) -> int:
        return int(self._ids[self._row])

    def browse(self, ids: Array, row: int) -> None:
        self._ids, self._row = ids, row
        self.picture.setFocus()
        self._load()

    def leave(self) -> None:
        self._drop_requests()
        self.picture.set_picture([], QSize())

    def can_step(self, step: int) -> bool:
        return 0 <= self._row + step < len(self._ids)

    def step(self, step: int) -> None:
        self._row += step
        self._load()

    def show_overlay(self, shown: bool) -> None:
        self.shows_overlay = shown
        self.picture.set_overlay(None)
        if shown and self.photo:
            self._ask(
                self._overlays, partial(load_overlay, self._library, self.photo), self._show_icons, self._say
            )

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        names = ["find_similar", "add_examples", "-", "overlay", "fit", "actual_size", "-", "back"]
        self._actions.pop_up(names, self, event.globalPos())

    def _header(self) -> QWidget:
        def button(name: str, with_text: bool = False) -> QWidget:
            return tool_button(self._actions[name], with_text)

        titles = frame(column(self.name, self.details))
        layout = row(
            button("back"),
            titles,
            row(button("previous"), self.position, button("next"), spacing=0),
            row(
                button("zoom_out"),
                self._percent,
                button("zoom_in"),
                button("fit"),
                button("actual_size"),
                spacing=0,
            ),
            row(button("overlay", True), button("find_similar", True)),
            spacing=16,
            margins=(12, 5, 12, 6),
        )
        layout.setStretchFactor(titles, 1)
        return frame(layout, "bar")

    def _load(self) -> None:
        self._drop_requests()
        self.position.setText(f"{self._row + 1:,} of {len(self._ids):,}")
        load = partial(load_preview, self._library, self.photo_id)
        self._ask(self._previews, load, self._show_preview, self._show_nothing)

    def _show_preview(self, loaded: tuple[Photo, QImage]) -> None:
        photo, preview = loaded
        self.photo = photo
        self.name.setText(printable(photo.path.name))
        self.name.setToolTip(tooltip(photo.path))
        self.details.setText(describe_photo(photo))
        self.picture.set_picture([] if preview.isNull() else [preview], self._full_size(preview))
        self.picture.fit()
        self.show_overlay(self.shows_overlay)
        if photo.state == "offline":
            self._say("This photo's folder is offline, so this is only its preview.")
            return
        self._say(photo.error or "")
        self._ask(
            self._originals,
            partial(load_original, photo),
            lambda levels: self.picture.set_picture(levels, self._full_size(levels[0])),
            lambda reason: self._say(
                f"The original cannot be opened ({reason}), so this is only its preview."
            ),
        )

    def _show_nothing(self, reason: str) -> None:
        self.name.clear()
        self.details.clear()
        self.picture.set_picture([], QSize())
        self._say(reason)

    def _show_icons(self, overlay: Overlay) -> None:
        if self.shows_overlay:
            self.picture.set_overlay(overlay)

    def _full_size(self, image: QImage) -> QSize:
        photo = self.photo
        return QSize(photo.width, photo.height) if photo and photo.width and photo.height else image.size()

    def _say(self, note: str) -> None:
        self.note.setText(sentence(printable(note)))
        self._note_bar.setVisible(bool(note))

    def _drop_requests(self) -> None:
        self._visit += 1
        self.photo = None
        self._originals.replace()
        self._overlays.replace()

    def _ask(
        self,
        lane: Lane,
        work: Callable[[], Result],
        done: Callable[[Result], None],
        refused: Callable[[str], None],
    ) -> None:
        visit = self._visit
        lane.replace(
            Job(
                work,
                lambda result: done(result) if visit == self._visit else None,
                lambda reason: refused(reason) if visit == self._visit else None,
            )
        )
